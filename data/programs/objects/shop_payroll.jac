obj Clerk {
    has name: str;
    has rate: int;

    """Return the pay for a week: the rate for each of the first 40 hours, and twice the rate for each hour beyond those."""
    def wage(hours: int) -> int {
        overtime = max(hours - 40, 0);
        regular = hours - overtime;
        return regular * self.rate + overtime * self.rate * 2;
    }

    def extra -> int {
        return 0;
    }
}

obj Seller(Clerk) {
    has sales: list[int] = [];

    """Return the commission: a tenth of each sale of 100 or more, rounded down sale by sale. Smaller sales earn nothing."""
    override def extra -> int {
        earned = 0;
        for sale in self.sales {
            if sale >= 100 {
                earned += sale // 10;
            }
        }
        return earned;
    }
}

"""Return the names of those staff who are sellers, in their given order."""
def seller_names(staff: list[Clerk]) -> list[str] {
    return [person.name for person in staff if isinstance(person, Seller)];
}

with entry {
    staff = [Clerk(name="Tom", rate=12), Seller(name="Ria", rate=10, sales=[250, 40])];
    for person in staff {
        print(person.name, person.wage(42), person.extra());
    }
    print(seller_names(staff));
    # >>>HIDDEN
    ace = Seller(name="Vik", rate=7, sales=[100, 99, 119, 309]);
    print([ace.wage(h) for h in [0, 39, 40, 41, 55]], ace.extra());
    idle = Seller(name="Al", rate=9);
    print(idle.extra(), seller_names([ace, Clerk(name="Jo", rate=1), idle]), seller_names([]));
    # <<<HIDDEN
}
