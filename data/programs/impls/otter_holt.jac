node Bank {
    has name: str;
    has crabs: int;
}

walker Otter {
    has eaten: int = 0;

    can hunt with Bank entry;
    can swim with Bank entry;
    can mark with Bank exit;
    def hungry -> bool;
}

"""Eat up to 3 of this bank's crabs: take them from the bank and add them to the number eaten."""
impl Otter.hunt with Bank entry {
    meal = min(3, here.crabs);
    here.crabs -= meal;
    self.eaten += meal;
}

"""Swim to those banks this one points to that have at least one crab."""
impl Otter.swim with Bank entry {
    visit [-->[?crabs > 0]];
}

"""Print "left NAME" with this bank's name."""
impl Otter.mark with Bank exit {
    print(f"left {here.name}");
}

"""Return whether the otter has eaten 5 crabs or fewer."""
impl Otter.hungry -> bool {
    return self.eaten <= 5;
}

with entry {
    weir = Bank("weir", 4);
    weir ++> Bank("ford", 2);
    print((weir spawn Otter()).hungry(), weir.crabs);
    # >>>HIDDEN
    cove = Bank("cove", 10);
    cove ++> [Bank("mud", 0), weir, Bank("spit", 2)];
    for _ in range(2) {
        o = cove spawn Otter();
        print(o.eaten, o.hungry(), cove.crabs, weir.crabs);
    }
    # <<<HIDDEN
}
