node Charger {
    has site: str;
    has kw: int;
}

walker Finder {
    has need: int;

    """Visit the root's chargers that have at least the needed kw; failing that, report "none"."""
    can shortlist with Root entry {
        visit [-->[?:Charger, kw >= self.need]] else {
            report "none";
        }
    }

    """Report this charger's site and look no further, ending the walk."""
    can plug_in with Charger entry {
        report here.site;
        disengage;
    }
}

walker Rater {
    """Report the highest kw among the chargers attached to the root, of which there is at least one."""
    can rate with Root entry {
        report max([c.kw for c in [-->]]);
    }
}

"""Spawn a Finder with that need on the root and return its only report in upper case."""
def road_sign(need: int) -> str {
    finder = root spawn Finder(need=need);
    return finder.reports[0].upper();
}

with entry {
    root ++> Charger(site="mall", kw=22);
    print(road_sign(7));
    root spawn Rater();
    # >>>HIDDEN
    root ++> [Charger(site="depot", kw=150), Charger(site="inn", kw=50)];
    print(road_sign(22), road_sign(23), road_sign(150), road_sign(151));
    print((root spawn Rater()).reports);
    # <<<HIDDEN
}
