node Plane {
    has flight: str;
    has fuel: int;
}

walker Tower {
    has slots: dict[str, int] = {};

    """Visit the root's planes that have less than 80 fuel first, and all its other planes afterwards."""
    can sequence with Root entry {
        visit [-->[?:Plane, fuel < 80]];
        visit [-->[?:Plane, fuel >= 80]];
    }

    """Under this plane's flight, store in slots the number of entries that slots had before."""
    can assign with Plane entry {
        self.slots[here.flight] = len(self.slots);
    }

    """Take 15 off this plane's fuel."""
    can land with Plane entry {
        here.fuel -= 15;
    }
}

"""Spawn a Tower on the root and return the slot it gave the flight, or -1 if it gave none."""
def slot_of(flight: str) -> int {
    return (root spawn Tower()).slots.get(flight, -1);
}

with entry {
    root ++> [Plane(flight="KL4", fuel=90), Plane(flight="BA7", fuel=70)];
    print(slot_of("KL4"), [p.fuel for p in [root-->]]);
    # >>>HIDDEN
    root ++> [Plane(flight="SK2", fuel=80), Plane(flight="AF9", fuel=79), Plane(flight="LH1", fuel=200)];
    print((root spawn Tower()).slots);
    print(slot_of("SK2"), slot_of("ZZ1"), slot_of("BA7"));
    print((root spawn Tower()).slots, [p.fuel for p in [root-->]]);
    # <<<HIDDEN
}
