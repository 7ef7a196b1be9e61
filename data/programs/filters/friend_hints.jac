node Member {
    has handle: str;
    has city: str;
    has private: bool = False;
}

edge Knows {
    has years: int;
}

"""Return the members that this one reaches over outgoing Knows edges of 3 years or more, in connection order."""
def old_friends(member: Member) -> list[Member] {
    return [member ->:Knows:years >= 3:->];
}

"""Return whether the member has an outgoing Knows edge to anyone in the given town."""
def has_host(member: Member, town: str) -> bool {
    return bool([member ->:Knows:->[?city == town]]);
}

"""Suggest people to the member. A candidate is an old friend of one of the member's old friends who is not private, is not the member, and is not someone the member already has an outgoing Knows edge to. A candidate scores 2 for each of the member's old friends that leads to them, plus 1, once, for living in the member's city. Return "HANDLE:SCORE" strings, highest score first and ties in alphabetical order. Handles are unique."""
def suggest(member: Member) -> list[str] {
    known = [member ->:Knows:->] + [member];
    scores: dict[str, int] = {};
    for friend in old_friends(member) {
        for candidate in old_friends(friend)[?private == False] {
            if candidate in known {
                continue;
            }
            if candidate.handle not in scores {
                scores[candidate.handle] = int(candidate.city == member.city);
            }
            scores[candidate.handle] += 2;
        }
    }
    ranking = sorted([(-points, handle) for (handle, points) in scores.items()]);
    return [f"{handle}:{-points}" for (points, handle) in ranking];
}

with entry {
    me = Member(handle="me", city="Graz");
    jo = Member(handle="jo", city="Linz");
    me +>:Knows(years=6):+> jo +>:Knows(years=4):+> Member(handle="vic", city="Graz");
    print(len(old_friends(me)), has_host(me, "Linz"), suggest(me));
    # >>>HIDDEN
    (al, cy, di, ed) = [Member(handle=h, city="Wels") for h in ["al", "cy", "di", "ed"]];
    me +>:Knows(years=3):+> al;
    me +>:Knows(years=2):+> cy;
    me ++> Member(handle="bot", city="Graz");
    jo +>:Knows(years=9):+> [me, cy, ed, di, Member(handle="shy", city="Graz", private=True)];
    al +>:Knows(years=5):+> [ed, Member(handle="bix", city="Enns")];
    al +>:Knows(years=1):+> di;
    cy +>:Knows(years=8):+> di;
    print([m.handle for m in old_friends(me)], [m.handle for m in old_friends(al)]);
    print(has_host(me, "Graz"), has_host(me, "Wels"), has_host(di, "Wels"), has_host(jo, "Linz"));
    print(suggest(me), suggest(jo), suggest(cy));
    # <<<HIDDEN
}
