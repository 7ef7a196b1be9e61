obj Gun {
    has sticks: int;
    has hot: bool = False;

    """Raise a runtime error with the message "still cold" unless the gun is hot."""
    def need_heat {
        if not self.hot {
            raise RuntimeError("still cold");
        }
    }

    """Assert that the gun has at least n sticks, with the message "out of glue", then use them up."""
    def melt(n: int) {
        assert self.sticks >= n, "out of glue";
        self.sticks -= n;
    }

    """Melt n sticks, and leave the gun not hot whether or not that raises an error, which is not caught."""
    def finish(n: int) {
        try {
            self.melt(n);
        } finally {
            self.hot = False;
        }
    }

    """Add n to the sticks, or raise a value error with the message "gun is hot" if the gun is hot."""
    def refill(n: int) {
        if self.hot {
            raise ValueError("gun is hot");
        }
        self.sticks += n;
    }
}

with entry {
    gun = Gun(sticks=3, hot=True);
    gun.finish(2);
    gun.refill(4);
    print(gun);
    # >>>HIDDEN
    for n in [1, 6, 7] {
        spare = Gun(sticks=6, hot=True);
        try {
            spare.need_heat();
            spare.finish(n);
            spare.refill(n * 2);
            spare.need_heat();
        } except Exception as e {
            print(type(e).__name__, e, spare);
        }
    }
    try {
        spare.hot = True;
        spare.refill(9);
    } except ValueError as e {
        print(e, spare);
    }
    # <<<HIDDEN
}
