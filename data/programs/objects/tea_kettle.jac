obj Kettle {
    has ml: int = 0;
    has degrees: int = 20;

    """Add the amount to the water, letting the kettle hold no more than 1500 ml."""
    def fill(amount: int) {
        self.ml = min(self.ml + amount, 1500);
    }

    """Set the temperature to 100 degrees, but only if there is some water in the kettle."""
    def boil {
        if self.ml > 0 {
            self.degrees = 100;
        }
    }

    """Return how many full cups of 250 ml the water makes."""
    def cups -> int {
        return self.ml // 250;
    }

    """Return whether the water is hotter than 80 degrees."""
    def is_hot -> bool {
        return self.degrees > 80;
    }
}

with entry {
    k = Kettle();
    k.fill(600);
    k.boil();
    print(k.cups(), k.is_hot());
    # >>>HIDDEN
    for (ml, more, heat) in [(0, 0, 80), (0, 1, 81), (200, 49, 5), (100, 150, 79), (1400, 300, 95)] {
        pot = Kettle(ml=ml, degrees=heat);
        pot.fill(more);
        print(pot.ml, pot.cups(), pot.is_hot());
        pot.boil();
        print(pot.degrees);
    }
    # <<<HIDDEN
}
