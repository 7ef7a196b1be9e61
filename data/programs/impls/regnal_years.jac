obj Reign {
    has ruler: str;
    has first: int;
    has last: int;

    def span -> int;
    def covers(year: int) -> bool;
}

def cite(reigns: list[Reign], year: int) -> str;

"""Return the number of calendar years the reign touches, counting both its first and its last."""
impl Reign.span -> int {
    return self.last - self.first + 1;
}

"""Return whether the year lies in the reign, the first and last years included."""
impl Reign.covers(year: int) -> bool {
    return self.first <= year <= self.last;
}

"""Date the year by every reign in the list that covers it, in list order and joined by " = ". Each dating is the year of the reign, the first being 1, as an English ordinal (1st, 2nd, 3rd, 4th, 11th, 12th, 13th, 21st and so on), then " of " and the ruler. Reigns last under 100 years. Return "interregnum" if no reign covers the year."""
impl cite(reigns: list[Reign], year: int) -> str {
    datings: list[str] = [];
    for reign in reigns {
        if reign.covers(year) {
            nth = year - reign.first + 1;
            suffix = {1: "st", 2: "nd", 3: "rd"}.get(nth % 10, "th");
            if nth // 10 == 1 {
                suffix = "th";
            }
            datings.append(f"{nth}{suffix} of {reign.ruler}");
        }
    }
    return " = ".join(datings) or "interregnum";
}

with entry {
    john = Reign(ruler="John", first=1199, last=1216);
    print(john.span(), john.covers(1215), cite([john], 1215));
    # >>>HIDDEN
    henry = Reign(ruler="Henry", first=1216, last=1272);
    print(henry.span(), Reign(ruler="Jane", first=1553, last=1553).span());
    print([henry.covers(y) for y in [1215, 1216, 1272, 1273]]);
    for y in [1198, 1200, 1209, 1211, 1216, 1227, 1236, 1248] {
        print(cite([john, henry], y));
    }
    print(cite([john, henry], 1203));
    # <<<HIDDEN
}
