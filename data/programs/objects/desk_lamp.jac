obj Lamp {
    has watts: int;
    has lit: bool = False;

    """Turn the lamp off if it is lit and on if it is not."""
    def flick {
        self.lit = not self.lit;
    }

    """Return the watt-hours used over the hours, which is 0 for an unlit lamp."""
    def usage(hours: int) -> int {
        return self.watts * hours if self.lit else 0;
    }
}

obj Room {
    has lamps: list[Lamp];

    """Return the combined watts of the lamps that are lit."""
    def drawn -> int {
        return sum([lamp.watts for lamp in self.lamps if lamp.lit]);
    }

    """Leave every lamp in the room unlit."""
    def darken {
        for lamp in self.lamps {
            lamp.lit = False;
        }
    }
}

with entry {
    den = Room(lamps=[Lamp(watts=40), Lamp(watts=9)]);
    den.darken();
    den.lamps[0].flick();
    print(den.drawn(), den.lamps[0].usage(3));
    # >>>HIDDEN
    hall = Room(lamps=[Lamp(watts=5, lit=True), Lamp(watts=60), Lamp(watts=12, lit=True)]);
    for bulb in hall.lamps {
        bulb.flick();
        print(hall.drawn(), bulb.usage(7), bulb.lit);
    }
    hall.lamps[2].flick();
    print(hall.lamps[2].usage(2));
    hall.darken();
    print(hall.lamps, hall.drawn());
    # <<<HIDDEN
}
