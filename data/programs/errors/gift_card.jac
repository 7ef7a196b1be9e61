obj ShortOfFunds(Exception) {
    has missing: int;
}

obj GiftCard {
    has balance: int;

    """Take the amount off the balance. If it is more than the balance, change nothing and raise the short-of-funds error holding the missing amount."""
    def spend(amount: int) {
        if amount > self.balance {
            raise ShortOfFunds(missing=amount - self.balance);
        }
        self.balance -= amount;
    }

    """Spend the amount and return the word "paid". If the card is short of funds, return the missing amount in the form "short by 5" instead."""
    def checkout(amount: int) -> str {
        try {
            self.spend(amount);
        } except ShortOfFunds as problem {
            return f"short by {problem.missing}";
        }
        return "paid";
    }
}

with entry {
    card = GiftCard(balance=50);
    print(card.checkout(20), card.checkout(45), card.balance);
    # >>>HIDDEN
    spare = GiftCard(balance=12);
    for amount in [13, 4, 100, 8, 2] {
        print(spare.checkout(amount), spare.balance);
    }
    # <<<HIDDEN
}
