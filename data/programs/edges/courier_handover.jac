node Courier {
    has name: str;
}

node Parcel {
    has code: str;
}

edge Carries {
    has leg: int = 1;
}

"""Connect the courier to a new parcel with the given code by a Carries edge with its default leg."""
def collect(courier: Courier, code: str) {
    courier +>:Carries:+> Parcel(code=code);
}

"""Move the parcel with this code from the giver to the taker: delete the giver's Carries edge to it and give the taker a Carries edge to the same parcel with a leg one higher. Return True, or False without any change if the giver does not carry such a parcel. Codes are unique."""
def hand_over(giver: Courier, taker: Courier, code: str) -> bool {
    for parcel in [giver ->:Carries:->] {
        if parcel.code == code {
            hold = [edge giver ->:Carries:-> parcel][0];
            taker +>:Carries(leg=hold.leg + 1):+> parcel;
            del hold;
            return True;
        }
    }
    return False;
}

"""Return a dictionary from the code of each parcel the courier carries to the leg of its Carries edge, in connection order."""
def manifest(courier: Courier) -> dict[str, int] {
    codes = [p.code for p in [courier ->:Carries:->]];
    return dict(zip(codes, [c.leg for c in [edge courier ->:Carries:->]]));
}

with entry {
    kim = Courier(name="Kim");
    lou = Courier(name="Lou");
    collect(kim, "P1");
    print(hand_over(kim, lou, "P1"), manifest(lou));
    # >>>HIDDEN
    collect(kim, "Q7");
    collect(kim, "R2");
    collect(lou, "A9");
    print(hand_over(kim, lou, "P1"), hand_over(kim, lou, "R2"));
    print(manifest(kim), manifest(lou));
    print(hand_over(lou, kim, "R2"), manifest(kim), manifest(lou));
    print(manifest(Courier(name="Max")));
    # <<<HIDDEN
}
