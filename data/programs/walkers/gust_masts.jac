node Mast {
    has gust: int;
}

walker Survey {
    has peak: int = 0;

    """Print "checking masts", then visit the root's children."""
    can begin with Root entry {
        print("checking masts");
        visit [-->];
    }

    """Raise the peak to this mast's gust if that is higher."""
    can measure with Mast entry {
        self.peak = max(self.peak, here.gust);
    }

    """Print the peak in the form "peak 40 km/h"."""
    can sum_up with Root exit {
        print(f"peak {self.peak} km/h");
    }
}

"""Run a Survey from the root and tell whether its peak reached the limit or more."""
def is_gale(limit: int) -> bool {
    survey = root spawn Survey();
    return survey.peak >= limit;
}

with entry {
    root ++> [Mast(gust=40), Mast(gust=25)];
    print(is_gale(60));
    # >>>HIDDEN
    print(is_gale(40), is_gale(41));
    root ++> [Mast(gust=88), Mast(gust=61)];
    print(is_gale(62));
    root spawn Survey(peak=120);
    # <<<HIDDEN
}
