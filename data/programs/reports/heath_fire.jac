node Patch {
    has plot: str;
    has moisture: int;
    has burnt: bool = False;
}

walker Blaze {
    has heat: int;

    """A patch that is already burnt is left alone, and one whose moisture is at least the heat only loses 1 moisture; the fire does not spread from either, but the walk is not ended. Any other is marked burnt and its plot is reported; the heat then rises by 2 and the fire spreads to the patches connected to it, first those it points to and then those pointing to it."""
    can scorch with Patch entry {
        if here.burnt {
            skip;
        }
        if here.moisture >= self.heat {
            here.moisture -= 1;
            skip;
        }
        here.burnt = True;
        report here.plot;
        self.heat += 2;
        visit [-->];
        visit [<--];
    }
}

walker Firebreak {
    """Remove the edges from this patch to those patches it points to whose moisture is under 5."""
    can clear_strip with Patch entry {
        here del --> [-->[?moisture < 5]];
    }
}

"""Return the plot names of the patches that are not burnt, in the order given."""
def still_green(patches: list[Patch]) -> list[str] {
    return [p.plot for p in patches if not p.burnt];
}

with entry {
    (gorse, ling, bog) = (Patch("gorse", 1), Patch("ling", 6), Patch("bog", 30));
    fern = Patch("fern", 2);
    gorse ++> [ling, bog, fern];
    gorse spawn Firebreak();
    gorse spawn Blaze(heat=5);
    print(still_green([gorse, ling, bog, fern]));
    # >>>HIDDEN
    heath = [Patch(p, m) for (p, m) in [("a", 0), ("b", 5), ("c", 4), ("d", 8), ("e", 3), ("f", 1), ("g", 12)]];
    (a, b, c, d, e, f, g) = heath;
    a ++> [d, b, c];
    b ++> [e, g];
    f ++> a;
    e ++> a;
    a spawn Firebreak();
    print([p.plot for p in [a-->]], still_green(heath));
    fire = a spawn Blaze(heat=6);
    print(fire.reports, fire.heat, [p.moisture for p in heath]);
    print(still_green(heath), still_green([]));
    # <<<HIDDEN
}
