obj Account {
    has balance: int = 0;

    """Increase the balance by the amount."""
    def deposit(amount: int) {
        self.balance += amount;
    }

    """If the balance covers the amount, take it out and return True. Otherwise change nothing and return False."""
    def withdraw(amount: int) -> bool {
        if amount > self.balance {
            return False;
        }
        self.balance -= amount;
        return True;
    }

    """Return the given percent of the balance, rounded down."""
    def interest(percent: int) -> int {
        return self.balance * percent // 100;
    }

    """Move the whole balance into the target account, leaving this one at zero."""
    def sweep(target: Account) {
        target.balance += self.balance;
        self.balance = 0;
    }
}

with entry {
    (a, b) = (Account(), Account());
    a.deposit(300);
    a.sweep(b);
    print(b.withdraw(100), b.interest(5));
    # >>>HIDDEN
    c = Account(balance=40);
    c.deposit(9);
    print([(c.withdraw(n), c.balance) for n in [50, 9, 40, 1]]);
    c.deposit(9871);
    c.sweep(b);
    print(a, b, c, b.interest(3), b.interest(50), c.interest(7));
    # <<<HIDDEN
}
