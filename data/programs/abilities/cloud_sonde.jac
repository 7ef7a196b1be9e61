node Cloud {
    has base: int;

    """Set the sonde's altitude to this cloud's base."""
    can reach with Sonde entry {
        visitor.altitude = self.base;
    }

    can dampen with Sonde entry {
        visitor.wetness += 1;
    }
}

node Nimbus(Cloud) {
    has rain: int;

    """Instead of the usual single point, the sonde's wetness grows by twice this cloud's rain."""
    override can dampen with Sonde entry {
        visitor.wetness += 2 * self.rain;
    }
}

node Cirrus(Cloud) {
    """All the sonde's wetness freezes: move it onto the sonde's ice, leaving the wetness at zero, and print "iced up to N at ALTITUDE m" with the sonde's total ice and its altitude."""
    can freeze with Sonde exit {
        visitor.ice += visitor.wetness;
        visitor.wetness = 0;
        print(f"iced up to {visitor.ice} at {visitor.altitude} m");
    }
}

walker Sonde {
    has altitude: int = 0;
    has wetness: int = 0;
    has ice: int = 0;

    can rise with Cloud entry {
        visit [-->];
    }
}

with entry {
    low = Nimbus(base=600, rain=4);
    low ++> Cirrus(base=8000);
    low spawn Sonde();
    # >>>HIDDEN
    fog = Cloud(base=20);
    fog ++> Nimbus(base=900, rain=7) ++> Nimbus(base=1500, rain=0);
    sonde = fog spawn Sonde(altitude=5);
    print(sonde.altitude, sonde.wetness, sonde.ice);
    veil = Cirrus(base=7000);
    veil ++> Nimbus(base=9500, rain=3);
    sonde = veil spawn Sonde(wetness=2, ice=30);
    print(sonde.altitude, sonde.wetness, sonde.ice);
    # <<<HIDDEN
}
