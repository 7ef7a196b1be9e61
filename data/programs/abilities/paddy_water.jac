node Paddy {
    has depth: int;

    """Deepen this paddy by the visiting flood's rise."""
    can fill with Flood entry {
        self.depth += visitor.rise;
    }

    """Halve this paddy's depth, rounding down."""
    can dry with Drought entry {
        self.depth //= 2;
    }

    """Print "depth N cm" with this paddy's depth."""
    can gauge with Flood | Drought exit {
        print(f"depth {self.depth} cm");
    }
}

walker Drought {}

walker Flood {
    has rise: int;

    """Flow into those paddies this one points to whose depth is under 10."""
    can spill with Paddy entry {
        visit [-->[?depth < 10]];
    }
}

with entry {
    upper = Paddy(depth=6);
    upper ++> Paddy(depth=2);
    upper spawn Flood(rise=4);
    upper spawn Drought();
    # >>>HIDDEN
    terrace = Paddy(depth=20);
    terrace ++> [Paddy(depth=9), Paddy(depth=10), Paddy(depth=15), upper];
    terrace spawn Flood(rise=7);
    terrace spawn Drought();
    terrace spawn Drought();
    # <<<HIDDEN
}
