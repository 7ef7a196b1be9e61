# >>>FILE id="gift_card_file" family="errors" source="gift_card" instruction="Write an obj ShortOfFunds that inherits from Exception and has the field missing: int, without a default. Write an obj GiftCard with the field balance: int, without a default, and a method spend(amount: int), with no return type, that takes the amount off the balance; if the amount is more than the balance, it changes nothing and raises ShortOfFunds with missing set to the shortfall."
obj ShortOfFunds(Exception) {
    has missing: int;
}

obj GiftCard {
    has balance: int;

    def spend(amount: int) {
        if amount > self.balance {
            raise ShortOfFunds(missing=amount - self.balance);
        }
        self.balance -= amount;
    }
}
# <<<FILE
# >>>HIDDEN
with entry {
    card = GiftCard(balance=40);
    for amount in [15, 26, 90, 25, 3] {
        try {
            card.spend(amount);
            print("left", card.balance);
        } except ShortOfFunds as e {
            print("missing", e.missing, card.balance);
        }
    }
}
# <<<HIDDEN
