walker Rain {
    has strength: int;
}

walker Sunshine {
    has strength: int;
}

walker Hail {
    has strength: int;
}

node Wheat {
    has height: int = 0;
    has spells: list[str] = [];

    """Grow taller by the visiting weather's strength, but to a height of 90 at most."""
    can grow with Rain | Sunshine entry {
        self.height = min(90, self.height + visitor.strength);
    }

    """Hail of strength 7 or more flattens the wheat to height 0; weaker hail takes its strength off the height, which cannot fall below 0."""
    can buckle with Hail entry {
        if visitor.strength >= 7 {
            self.height = 0;
        } else {
            self.height = max(self.height - visitor.strength, 0);
        }
    }

    """As the weather leaves, append the name of its walker type, in lower case, to the spells."""
    can remember with Rain | Sunshine | Hail exit {
        self.spells.append(type(visitor).__name__.lower());
    }
}

with entry {
    crop = Wheat();
    crop spawn Rain(strength=12);
    crop spawn Hail(strength=2);
    print(crop.height, crop.spells);
    # >>>HIDDEN
    durum = Wheat(height=60);
    for weather in [Sunshine(29), Rain(5), Hail(6), Hail(7), Sunshine(3), Hail(4)] {
        durum spawn weather;
        print(durum.height);
    }
    print(durum.spells);
    # <<<HIDDEN
}
