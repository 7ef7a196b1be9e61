obj Bracelet {
    has maker: str;
    has beads: list[str];

    """Store the name in title case as the maker, and start with no beads."""
    def init(name: str) {
        self.maker = name.title();
        self.beads = [];
    }

    """Add the given number of beads of that colour to the end, then return this same bracelet."""
    def thread(colour: str, count: int) -> Bracelet {
        self.beads.extend([colour] * count);
        return self;
    }

    """Return the last bead, or None when there are none."""
    def newest -> str | None {
        return self.beads[-1] if self.beads else None;
    }

    """Return whether the beads read the same from either end."""
    def symmetric -> bool {
        return self.beads == self.beads[::-1];
    }
}

with entry {
    band = Bracelet("ada").thread("red", 2).thread("jade", 1);
    print(band.maker, band.newest(), band.symmetric());
    # >>>HIDDEN
    loop = Bracelet("mary ANN");
    print(loop.maker, loop.newest(), loop.symmetric());
    for (colour, count) in [("onyx", 1), ("opal", 3), ("red", 0), ("onyx", 1), ("onyx", 1)] {
        print(loop.thread(colour, count) is loop, loop.beads, loop.newest(), loop.symmetric());
    }
    # <<<HIDDEN
}
