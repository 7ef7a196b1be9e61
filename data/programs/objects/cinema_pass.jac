obj Admission {
    has film: str;
    has base: int;

    def price -> int {
        return self.base;
    }

    """Return the film, a colon, a space and the amount given by the price method, such as "Alien: 12"."""
    def receipt -> str {
        return f"{self.film}: {self.price()}";
    }
}

obj ChildAdmission(Admission) {
    """Return half of the base price, rounded down."""
    override def price -> int {
        return self.base // 2;
    }
}

obj GroupAdmission(Admission) {
    has people: int = 2;

    """Return the inherited receipt followed by a space and the number of people in the form "(party of 3)"."""
    override def receipt -> str {
        return super.receipt() + f" (party of {self.people})";
    }
}

with entry {
    print(Admission(film="Heat", base=11).receipt());
    print(ChildAdmission(film="Up", base=8).receipt());
    print(GroupAdmission(film="Jaws", base=30).receipt());
    # >>>HIDDEN
    for base in [9, 1, 24] {
        print(ChildAdmission(film="Coco", base=base).receipt());
    }
    print(GroupAdmission(film="Big Fish", base=70, people=7).receipt());
    # <<<HIDDEN
}
