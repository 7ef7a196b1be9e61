node Cabinet {
    has street: str;
}

node Lamp {
    has watts: int;
    has broken: bool = False;
    has lit: bool = False;
}

walker Dusk {
    has draw: int = 0;

    """Light every lamp that this cabinet points to and that is not broken. Then visit the cabinets it points to."""
    can light_up with Cabinet entry {
        [-->[?:Lamp, broken == False]](=lit=True);
        visit [-->[?:Cabinet]];
    }

    """On leaving a cabinet, add the watts of the lit lamps it points to to the draw."""
    can meter with Cabinet exit {
        for lamp in [-->[?:Lamp, lit == True]] {
            self.draw += lamp.watts;
        }
    }
}

"""Refit the broken lamps that the cabinet points to: each becomes unbroken and gets 35 watts."""
def refit(cabinet: Cabinet) {
    [cabinet -->[?:Lamp, broken == True]](=broken=False, watts=35);
}

with entry {
    high = Cabinet(street="High");
    high ++> [Lamp(watts=70), Lamp(watts=150, broken=True)];
    print((high spawn Dusk()).draw);
    refit(high);
    print((high spawn Dusk()).draw);
    # >>>HIDDEN
    mill = Cabinet(street="Mill");
    quay = Cabinet(street="Quay");
    lamps = [Lamp(watts=50, broken=True), Lamp(watts=22), Lamp(watts=90, broken=True), Lamp(watts=8)];
    mill ++> lamps[:2];
    mill ++> quay;
    quay ++> lamps[2:];
    print((mill spawn Dusk(draw=1)).draw, [x.lit for x in lamps]);
    refit(mill);
    print([(x.watts, x.broken) for x in lamps], (mill spawn Dusk()).draw);
    # <<<HIDDEN
}
