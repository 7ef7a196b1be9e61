obj Kitty {
    has balances: dict[str, int];

    """Raise the payer's balance by the amount, then charge the amount to the diners in equal whole shares. What cannot be divided evenly is charged one extra unit each to the first diners in the list. Everyone already has a balance."""
    def share(payer: str, amount: int, diners: list[str]) {
        self.balances[payer] += amount;
        (each, odd) = divmod(amount, len(diners));
        for (i, diner) in enumerate(diners) {
            self.balances[diner] -= each + 1 if i < odd else each;
        }
    }

    """Return the names whose balance is negative, in the order they are stored."""
    def debtors -> list[str] {
        return [name for (name, owed) in self.balances.items() if owed < 0];
    }

    """The balances add up to zero. Until all are zero, let the person with the lowest balance pay the person with the highest as much as possible without either balance crossing zero; ties go to the alphabetically first name. Update the balances, print each payment in the form "Bo pays Al 12", and return the number of payments."""
    def settle -> int {
        names = sorted(self.balances);
        payments = 0;
        while self.debtors() {
            giver = min(names, key=self.balances.get);
            taker = max(names, key=self.balances.get);
            amount = min(-self.balances[giver], self.balances[taker]);
            self.balances[giver] += amount;
            self.balances[taker] -= amount;
            print(f"{giver} pays {taker} {amount}");
            payments += 1;
        }
        return payments;
    }
}

with entry {
    trip = Kitty(balances={"Al": 0, "Bo": 0, "Cy": 0});
    trip.share("Al", 31, ["Bo", "Cy", "Al"]);
    print(trip.debtors());
    print(trip.settle());
    # >>>HIDDEN
    flat = Kitty(balances={"Uma": -9, "Rex": 6, "Eli": -9, "Pia": 6, "Gus": 7, "Ann": -1, "Ned": 0});
    print(flat.debtors(), flat.settle(), flat.balances, flat.settle());
    flat.share("Ned", 23, ["Uma", "Gus", "Ann", "Pia"]);
    flat.share("Uma", 10, ["Rex", "Uma"]);
    print(flat.balances, flat.debtors());
    print(flat.settle());
    # <<<HIDDEN
}
