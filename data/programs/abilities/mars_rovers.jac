node Crater {
    has name: str;
    has slope: int;
    has ice: int = 0;
}

walker Rover {
    has battery: int;

    def drain(site: Crater) -> int {
        return 2 + site.slope;
    }

    """Lower the battery by what the drain method gives for this crater. If charge is left above zero, drive on to the next craters; otherwise print "stalled in NAME" with this crater's name."""
    can drive with Crater entry {
        self.battery -= self.drain(here);
        if self.battery > 0 {
            visit [-->];
        } else {
            print("stalled in", here.name);
        }
    }
}

walker Copter(Rover) {
    """Return what the base rover would drain at this site, but never more than 6."""
    override def drain(site: Crater) -> int {
        return min(super.drain(site), 6);
    }
}

walker Driller(Rover) {
    has cores: dict[str, int] = {};

    """If this crater has any ice, record the amount in the cores under the crater's name."""
    can bore with Crater entry {
        if here.ice {
            self.cores[here.name] = here.ice;
        }
    }
}

with entry {
    gale = Crater(name="Gale", slope=9, ice=3);
    gale ++> Crater(name="Jezero", slope=1);
    print((gale spawn Copter(battery=20)).battery);
    print((gale spawn Driller(battery=12)).cores);
    # >>>HIDDEN
    lyot = Crater(name="Lyot", slope=3);
    lyot ++> Crater(name="Korolev", slope=5, ice=60) ++> Crater(name="Louth", slope=0, ice=1) ++> gale;
    for charge in [5, 6, 13, 40] {
        print((lyot spawn Rover(battery=charge)).battery, (lyot spawn Copter(battery=charge)).battery);
        print((lyot spawn Driller(battery=charge)).cores);
    }
    # <<<HIDDEN
}
