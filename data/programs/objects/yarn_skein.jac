obj Skein {
    has colour: str;
    has metres: int;

    """Take 3 metres off the skein for each row knitted."""
    def knit(rows: int) {
        self.metres -= 3 * rows;
    }

    """Return the metres and the colour in the form "40m of red"."""
    def label -> str {
        return f"{self.metres}m of {self.colour}";
    }

    """Return a new skein of the same length in the given shade."""
    def dyed(shade: str) -> Skein {
        return Skein(colour=shade, metres=self.metres);
    }

    """Return whether the two skeins have the same colour."""
    def matches(other: Skein) -> bool {
        return self.colour == other.colour;
    }
}

with entry {
    wool = Skein(colour="grey", metres=50);
    wool.knit(4);
    print(wool.dyed("blue").label(), wool.matches(wool));
    # >>>HIDDEN
    silk = Skein(colour="gold", metres=31);
    for (rows, shade) in [(0, "grey"), (1, "pink"), (7, "gold")] {
        silk.knit(rows);
        print(silk.dyed(shade), silk.label(), silk.dyed(shade).matches(wool));
    }
    # <<<HIDDEN
}
