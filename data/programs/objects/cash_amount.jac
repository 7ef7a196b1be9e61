obj Money {
    has pence: int;

    """Return the money worth the given whole pounds, at 100 pence each."""
    static def from_pounds(pounds: int) -> Money {
        return Money(pence=pounds * 100);
    }

    """Return new money worth both amounts together."""
    def __add__(other: Money) -> Money {
        return Money(pence=self.pence + other.pence);
    }

    """Return whether this is worth less than the other."""
    def __lt__(other: Money) -> bool {
        return self.pence < other.pence;
    }

    """Return the whole pounds, a dot and the remaining pence as two digits, such as "3.05"."""
    def __str__ -> str {
        return f"{self.pence // 100}.{self.pence % 100:02d}";
    }
}

with entry {
    fee = Money.from_pounds(2);
    print(fee + Money(pence=45), fee < Money(pence=90));
    # >>>HIDDEN
    for n in [0, 7, 199, 200, 201, 12300] {
        m = Money(pence=n);
        print(m, m + fee, m < fee, Money.from_pounds(n).pence);
    }
    # <<<HIDDEN
}
