obj Drawer {
    has grams: dict[str, int];

    """Return how many grams of the spice there are, or 0 if it is not in the drawer."""
    def stock(spice: str) -> int {
        return self.grams.get(spice, 0);
    }

    """Add the amount to the spice's grams, starting from zero for a new spice."""
    def refill(spice: str, amount: int) {
        self.grams[spice] = self.stock(spice) + amount;
    }

    """Remove the spice from the drawer, doing nothing if it is absent."""
    def toss(spice: str) {
        self.grams.pop(spice, None);
    }

    """Return the combined grams of all the spices."""
    def weight -> int {
        return sum(self.grams.values());
    }
}

with entry {
    d = Drawer(grams={"mace": 5, "dill": 8});
    d.refill("mace", 10);
    d.toss("dill");
    print(d.stock("mace"), d.weight());
    # >>>HIDDEN
    d.refill("cumin", 40);
    d.refill("anise", 3);
    d.refill("cumin", 2);
    d.toss("salt");
    print(d.grams, d.weight(), d.stock("dill"), d.stock("cumin"));
    d.toss("mace");
    print(d.grams, d.weight(), Drawer(grams={}).weight());
    # <<<HIDDEN
}
