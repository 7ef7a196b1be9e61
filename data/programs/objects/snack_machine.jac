obj Slot {
    has price: int;
    has count: int;
}

obj SnackMachine {
    has slots: dict[str, Slot];
    has coins: dict[int, int];
    has credit: int = 0;

    """Add the coin's value to the credit, and add one to the machine's count of coins of that value, which may not be listed yet."""
    def insert(coin: int) {
        self.credit += coin;
        self.coins[coin] = self.coins.get(coin, 0) + 1;
    }

    """Sell one of the named snack. Return "sold out" if it is unknown or has none left, and otherwise, if the credit is too low, the shortfall in the form "need 15". Pick the change greedily from the machine's coins, largest value first, never using more of a coin than it holds; if that cannot make the exact change, return "no change". Those three failures alter nothing. On success remove the change coins and one snack, set the credit to zero and return the list of coins in the form "change [25, 10]"."""
    def vend(name: str) -> str {
        slot = self.slots.get(name);
        if slot is None or slot.count == 0 {
            return "sold out";
        }
        owed = self.credit - slot.price;
        if owed < 0 {
            return f"need {-owed}";
        }
        change: list[int] = [];
        for value in sorted(self.coins, reverse=True) {
            used = min(self.coins[value], owed // value);
            change.extend([value] * used);
            owed -= value * used;
        }
        if owed {
            return "no change";
        }
        for value in change {
            self.coins[value] -= 1;
        }
        slot.count -= 1;
        self.credit = 0;
        return f"change {change}";
    }

    """Return the total value of all the coins in the machine."""
    def cash -> int {
        return sum([value * count for (value, count) in self.coins.items()]);
    }
}

with entry {
    machine = SnackMachine(slots={"nuts": Slot(price=65, count=2)}, coins={10: 3, 25: 1});
    machine.insert(100);
    print(machine.vend("nuts"), machine.cash());
    # >>>HIDDEN
    m = SnackMachine(slots={"gum": Slot(price=20, count=2), "bar": Slot(price=51, count=1), "pie": Slot(price=45, count=3)}, coins={5: 4, 10: 2});
    m.insert(50);
    for name in ["tea", "bar", "gum", "gum"] {
        print(m.vend(name), m.credit, m.cash());
    }
    m.insert(10);
    m.insert(10);
    print(m.vend("gum"), m.vend("gum"), sorted(m.coins.items()));
    m.insert(100);
    print(m.vend("pie"), m.credit, m.cash(), m.slots["pie"].count);
    m.insert(1);
    print(m.vend("bar"), m.credit, sorted(m.coins.items()), m.slots["bar"].count);
    bare = SnackMachine(slots={"fig": Slot(price=30, count=1)}, coins={5: 1});
    bare.insert(50);
    print(bare.vend("fig"), bare.credit, bare.cash(), bare.slots["fig"].count);
    # <<<HIDDEN
}
