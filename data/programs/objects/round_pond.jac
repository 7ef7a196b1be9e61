import math;

obj Pond {
    has radius: int;
    has diameter: int by postinit;

    """Work out the diameter from the radius and store it."""
    def postinit {
        self.diameter = self.radius * 2;
    }

    """Return the area of the circular pond, rounded to two decimal places."""
    def surface -> float {
        return round(math.pi * self.radius ** 2, 2);
    }

    """Return whether the point lies in the pond or on its rim. The pond is centred on the origin."""
    def holds(x: int, y: int) -> bool {
        return x * x + y * y <= self.radius ** 2;
    }

    """Return a new pond whose radius is greater by the margin."""
    def widened(margin: int) -> Pond {
        return Pond(radius=self.radius + margin);
    }
}

with entry {
    pond = Pond(radius=2).widened(1);
    print(pond.diameter, pond.surface(), pond.holds(1, 2));
    # >>>HIDDEN
    for margin in [0, 2, 7] {
        big = pond.widened(margin);
        print(big.diameter, big.surface(), [big.holds(x, y) for (x, y) in [(3, 4), (-5, 1), (0, -3), (9, 5)]]);
    }
    print(pond.radius);
    # <<<HIDDEN
}
