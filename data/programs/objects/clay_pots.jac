obj Pot {
    has height: int;
    has glaze: str | None = None;
    static has fired: int = 0;

    """Reduce the height by 2 and count one more in the class-wide number of fired pots."""
    def fire {
        self.height -= 2;
        Pot.fired += 1;
    }

    """Give the pot this colour of glaze, unless it already has a glaze."""
    def dip(colour: str) {
        if self.glaze is None {
            self.glaze = colour;
        }
    }

    """Return "cup" for a height under 10, "jug" for one under 25, and "urn" otherwise."""
    def kind -> str {
        if self.height < 10 {
            return "cup";
        }
        return "jug" if self.height < 25 else "urn";
    }

    """Return the class-wide number of fired pots and set it back to zero."""
    static def unload -> int {
        done = Pot.fired;
        Pot.fired = 0;
        return done;
    }
}

with entry {
    pot = Pot(height=18);
    pot.fire();
    print(pot.kind(), Pot.unload());
    # >>>HIDDEN
    for (tall, coat) in [(11, None), (12, "ash"), (26, None), (27, "iron")] {
        piece = Pot(height=tall, glaze=coat);
        piece.dip(f"mix{tall}");
        piece.fire();
        print(piece.height, piece.glaze, piece.kind());
    }
    print(Pot.unload(), Pot.unload());
    # <<<HIDDEN
}
