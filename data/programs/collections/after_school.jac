obj Club {
    has title: str;
    has members: set[str];
}

"""Return the names of those who are members of both clubs, as a sorted list."""
def in_both(a: Club, b: Club) -> list[str] {
    return sorted(a.members & b.members);
}

"""Add the pupil to the club's members."""
def enrol(club: Club, pupil: str) {
    club.members.add(pupil);
}

"""Return a sorted list of the pupils who belong to exactly one of the clubs."""
def single_club(clubs: list[Club]) -> list[str] {
    seen: set[str] = set();
    repeated: set[str] = set();
    for club in clubs {
        repeated |= seen & club.members;
        seen |= club.members;
    }
    return sorted(seen - repeated);
}

with entry {
    chess = Club(title="chess", members={"Ivy", "Max"});
    choir = Club(title="choir", members={"Sam"});
    enrol(choir, "Max");
    print(in_both(chess, choir), single_club([chess, choir]));
    # >>>HIDDEN
    drama = Club(title="drama", members={"Zia", "Max", "Bea"});
    print(in_both(drama, Club(title="none", members=set())), single_club([]));
    for pupil in ["Ivy", "Bea", "Kit"] {
        enrol(drama, pupil);
    }
    print(in_both(drama, chess), single_club([chess, choir, drama]), single_club([drama]));
    # <<<HIDDEN
}
