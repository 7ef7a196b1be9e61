node Heater {
    has warmth: int = 0;
}

edge Pipe {
    has bore: int;
}

walker Water {
    has heat: int;

    """Copy the water's heat into this heater's warmth, then cool the water by 5."""
    can warm with Heater entry {
        here.warmth = self.heat;
        self.heat -= 5;
    }

    """Flow to the heaters behind outgoing pipes with a bore of 15 or more."""
    can run_on with Heater entry {
        visit [->:Pipe:bore >= 15:->];
    }
}

"""Run a pipe of the given bore from the source to a new heater, and return that heater."""
def plumb(source: Heater, bore: int) -> Heater {
    unit = Heater();
    source +>:Pipe(bore=bore):+> unit;
    return unit;
}

"""Release Water with a heat of 60 on each of the heaters in turn."""
def fire_up(inlets: list[Heater]) {
    for inlet in inlets {
        inlet spawn Water(heat=60);
    }
}

with entry {
    hall = Heater();
    den = plumb(hall, 22);
    fire_up([hall]);
    print(hall.warmth, den.warmth);
    # >>>HIDDEN
    loft = plumb(den, 15);
    shed = plumb(den, 14);
    porch = Heater(warmth=9);
    fire_up([]);
    fire_up([porch, hall]);
    print([r.warmth for r in [hall, den, loft, shed, porch]]);
    print((den spawn Water(heat=33)).heat, loft.warmth);
    # <<<HIDDEN
}
