node Pluviometer {
    has site: str;
    has mm: list[int] = [];
}

walker Shower {
    has depth: int;

    """Append the shower's depth to this gauge's millimetre readings."""
    can soak with Pluviometer entry {
        here.mm.append(self.depth);
    }
}

walker Wettest {
    has site: str = "nowhere";
    has record: int = 0;

    """Visit the root's gauges in reverse order of attachment, newest first."""
    can set_off with Root entry {
        visit [-->[?:Pluviometer]][::-1];
    }

    """If the sum of this gauge's readings is strictly above the record, make it the new record and remember the gauge's site."""
    can compare with Pluviometer entry {
        if sum(here.mm) > self.record {
            self.record = sum(here.mm);
            self.site = here.site;
        }
    }
}

with entry {
    bergen = Pluviometer(site="Bergen", mm=[9]);
    root ++> [bergen, Pluviometer(site="Oslo", mm=[12])];
    bergen spawn Shower(depth=6);
    top = root spawn Wettest();
    print(top.site, top.record);
    # >>>HIDDEN
    voss = Pluviometer(site="Voss");
    root ++> voss;
    for depth in [4, 11, 0, 8] {
        voss spawn Shower(depth=depth);
        top = root spawn Wettest();
        print(top.site, top.record, voss.mm);
    }
    print((root spawn Wettest(record=23)).site);
    # <<<HIDDEN
}
