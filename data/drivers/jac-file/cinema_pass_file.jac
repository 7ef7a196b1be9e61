# >>>FILE id="cinema_pass_file" family="objects" source="cinema_pass" instruction="Write an obj Admission with the fields film: str and base: int, without defaults, and two methods without parameters: price, returning int, gives the base, and receipt, returning str, gives the film, a colon, a space and the result of price, such as 'Alien: 12'. Write an obj ChildAdmission that inherits from Admission, adds no fields, and has an override method price, with no parameters and returning int, that gives half the base rounded down."
obj Admission {
    has film: str;
    has base: int;

    def price -> int {
        return self.base;
    }

    def receipt -> str {
        return f"{self.film}: {self.price()}";
    }
}

obj ChildAdmission(Admission) {
    override def price -> int {
        return self.base // 2;
    }
}
# <<<FILE
# >>>HIDDEN
with entry {
    for (film, base) in [("Rocky", 15), ("Toy Story", 8), ("Cars", 1)] {
        adult = Admission(film=film, base=base);
        child = ChildAdmission(film=film, base=base);
        print(adult.price(), adult.receipt(), child.price(), child.receipt(), isinstance(child, Admission));
    }
}
# <<<HIDDEN
