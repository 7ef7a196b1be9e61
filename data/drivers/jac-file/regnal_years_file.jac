# >>>FILE id="regnal_years_file" family="impls" source="regnal_years" instruction="Declare an obj Reign with fields ruler: str, first: int and last: int, and a method span() -> int that returns the number of calendar years the reign touches, counting both its first and its last."
obj Reign {
    has ruler: str;
    has first: int;
    has last: int;

    def span -> int;
}

impl Reign.span -> int {
    return self.last - self.first + 1;
}
# <<<FILE
# >>>HIDDEN
with entry {
    for (who, a, b) in [("John", 1199, 1216), ("Jane", 1553, 1553), ("Henry", 1216, 1272)] {
        reign = Reign(ruler=who, first=a, last=b);
        print(reign.ruler, reign.span());
    }
}
# <<<HIDDEN
