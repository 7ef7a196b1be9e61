node Quay {}

node Bay {
    has code: str;
    has slots: int;
    has powered: bool = False;
}

node Box {
    has tons: int;
    has chilled: bool = False;
    has hazard: bool = False;
}

"""Return the bay's slots minus the number of boxes it points to."""
def room_left(bay: Bay) -> int {
    return bay.slots - len([bay -->[?:Box]]);
}

"""Return the codes of the quay's bays that hold at least one hazard box, in connection order. A quay points to its bays and a bay to its boxes."""
def danger_bays(quay: Quay) -> list[str] {
    return [bay.code for bay in [quay -->] if [bay -->[?hazard == True]]];
}

"""Choose one of the quay's bays for the box, connect the bay to the box and return the bay's code, or return "refused" if no bay qualifies. A bay qualifies if it has room left and holds no box lighter than this one. Besides, a chilled box needs a powered bay, and a hazard box may not join another hazard box. Among qualifying bays prefer unpowered ones, then the least room left, then the first in connection order."""
def stow(quay: Quay, box: Box) -> str {
    bays = [quay -->[?:Bay]];
    if box.chilled {
        bays = bays[?powered == True];
    }
    best: Bay | None = None;
    for bay in bays {
        if room_left(bay) == 0 or [bay -->[?tons < box.tons]] {
            continue;
        }
        if box.hazard and [bay -->[?hazard == True]] {
            continue;
        }
        if best is None or (bay.powered, room_left(bay)) < (best.powered, room_left(best)) {
            best = bay;
        }
    }
    if best is None {
        return "refused";
    }
    best ++> box;
    return best.code;
}

with entry {
    quay = Quay();
    first = Bay(code="A", slots=3);
    quay ++> [first, Bay(code="P", slots=2, powered=True)];
    print(stow(quay, Box(tons=20, hazard=True)), room_left(first), danger_bays(quay));
    # >>>HIDDEN
    quay ++> [Bay(code="B", slots=2), Bay(code="C", slots=4)];
    print(stow(quay, Box(tons=20)), stow(quay, Box(tons=21)), stow(quay, Box(tons=9, chilled=True)));
    print([room_left(b) for b in [quay -->]]);
    print(stow(quay, Box(tons=8, hazard=True)), stow(quay, Box(tons=8, hazard=True)), stow(quay, Box(tons=5)));
    print(stow(quay, Box(tons=10, chilled=True)), stow(quay, Box(tons=30)), stow(quay, Box(tons=2, hazard=True)));
    print(stow(quay, Box(tons=1, chilled=True)), stow(quay, Box(tons=1)));
    print([room_left(b) for b in [quay -->]], danger_bays(quay), danger_bays(Quay()));
    # <<<HIDDEN
}
