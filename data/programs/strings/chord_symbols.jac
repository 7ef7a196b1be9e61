obj Chord {
    has symbol: str;

    """Return the symbol's first two characters if the second is "#" or "b", and otherwise only its first."""
    def tonic -> str {
        if self.symbol[1:2] in ("#", "b") {
            return self.symbol[:2];
        }
        return self.symbol[0];
    }

    """Tell whether the symbol contains "m" but does not contain "maj"."""
    def is_minor -> bool {
        return "m" in self.symbol and "maj" not in self.symbol;
    }

    """Return the symbol, a slash and the bass note in upper case, with no spaces."""
    def over(bass: str) -> str {
        return f"{self.symbol}/{bass.upper()}";
    }

    """Append "7" to the symbol unless its last character is already a digit."""
    def add_seventh {
        if not self.symbol[-1].isdigit() {
            self.symbol += "7";
        }
    }
}

with entry {
    c = Chord(symbol="F#m");
    c.add_seventh();
    print(c.tonic(), c.is_minor(), c.over("a"));
    # >>>HIDDEN
    for s in ["G", "Bbmaj7", "Am", "D9", "Ebm6", "C7sus"] {
        k = Chord(symbol=s);
        print(k.tonic(), k.is_minor(), k.over("e"), k.over("D"));
        k.add_seventh();
        print(k.symbol);
    }
    # <<<HIDDEN
}
