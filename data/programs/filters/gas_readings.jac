node Estate {}

node Meter {
    has serial: str;
    has dial: int = 0;
}

walker Reading {
    has serial: str;
    has dial: int;

    """Visit the meter this estate points to whose serial is the walker's. If there is none, print "new meter", a space and the serial, connect the estate to a new meter with that serial, and visit that."""
    can locate with Estate entry {
        visit [-->[?serial == self.serial]] else {
            print("new meter", self.serial);
            visit here ++> Meter(serial=self.serial);
        }
    }

    """Print "used", a space and how far the walker's dial is ahead of this meter's, then set the meter's dial to the walker's."""
    can record with Meter entry {
        print("used", self.dial - here.dial);
        here.dial = self.dial;
    }
}

"""Set the dial to 0 on the estate's meters whose serial is in the given list."""
def swap_out(estate: Estate, serials: list[str]) {
    [estate -->[?serial in serials]](=dial=0);
}

with entry {
    oaks = Estate();
    oaks spawn Reading(serial="G1", dial=120);
    swap_out(oaks, ["G1"]);
    oaks spawn Reading(serial="G1", dial=15);
    # >>>HIDDEN
    for (s, d) in [("K4", 900), ("G1", 40), ("M8", 7), ("K4", 955)] {
        oaks spawn Reading(serial=s, dial=d);
    }
    swap_out(oaks, []);
    print([(m.serial, m.dial) for m in [oaks -->]]);
    swap_out(oaks, ["M8", "Z0", "K4"]);
    print([m.dial for m in [oaks -->]]);
    # <<<HIDDEN
}
