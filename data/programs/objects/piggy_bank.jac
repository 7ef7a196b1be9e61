obj PiggyBank {
    has cents: int = 0;
    has goal: int = 500;

    """Add the coin's value to the saved cents."""
    def drop(coin: int) {
        self.cents += coin;
    }

    """Return whether the saved cents are at least the goal."""
    def reached -> bool {
        return self.cents >= self.goal;
    }

    """Empty the bank and return the number of cents that were in it."""
    def smash -> int {
        saved = self.cents;
        self.cents = 0;
        return saved;
    }
}

with entry {
    pig = PiggyBank();
    pig.drop(25);
    pig.drop(100);
    print(pig.cents, pig.reached());
    print(pig.smash(), pig.cents);
    # >>>HIDDEN
    small = PiggyBank(cents=7, goal=20);
    for coin in [12, 1, 50] {
        small.drop(coin);
        print(small.cents, small.reached());
    }
    print(small.smash(), small.smash(), small.goal, small.reached());
    # <<<HIDDEN
}
