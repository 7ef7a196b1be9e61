obj Hamper {
    has limit: int;
    has clothes: list[str] = [];

    """Put the garment at the end of the clothes."""
    def toss(garment: str) {
        self.clothes.append(garment);
    }

    """Return whether the number of clothes has reached or passed the limit."""
    def is_full -> bool {
        return len(self.clothes) >= self.limit;
    }

    """Return how many complete pairs the "sock" entries among the clothes make."""
    def pairs -> int {
        return self.clothes.count("sock") // 2;
    }

    """Empty the hamper and return the clothes it held, in alphabetical order."""
    def wash -> list[str] {
        batch = sorted(self.clothes);
        self.clothes = [];
        return batch;
    }
}

with entry {
    hamper = Hamper(limit=3, clothes=["sock", "vest"]);
    hamper.toss("sock");
    print(hamper.is_full(), hamper.pairs(), hamper.wash());
    # >>>HIDDEN
    bag = Hamper(limit=4);
    for thing in ["towel", "sock", "apron", "sock", "sock", "sock"] {
        bag.toss(thing);
        print(bag.clothes, bag.is_full(), bag.pairs());
    }
    print(bag.wash(), bag.wash(), hamper.clothes);
    # <<<HIDDEN
}
