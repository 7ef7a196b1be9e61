obj Candle {
    has grams: int;

    """Return the price: 2 for each gram, plus 15 for the wick."""
    def price -> int {
        return self.grams * 2 + 15;
    }

    """Return the weight followed by "g candle", such as "80g candle"."""
    def tag -> str {
        return f"{self.grams}g candle";
    }
}

obj Scented(Candle) {
    has scent: str;

    """Return the parent class's price with 40 added."""
    override def price -> int {
        return super.price() + 40;
    }

    """Return the parent class's tag followed by " with " and the scent."""
    override def tag -> str {
        return super.tag() + " with " + self.scent;
    }
}

with entry {
    gift = Scented(grams=50, scent="pine");
    print(gift.tag(), gift.price());
    # >>>HIDDEN
    for c in [Candle(grams=7), Scented(grams=120, scent="fig"), Candle(grams=0), Scented(grams=1, scent="rose")] {
        print(c.tag(), c.price());
    }
    # <<<HIDDEN
}
