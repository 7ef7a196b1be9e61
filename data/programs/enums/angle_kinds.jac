enum Angle { ACUTE, RIGHT, OBTUSE }

"""Return the acute kind below 90 degrees, the right kind at exactly 90 and the obtuse kind above."""
def classify(degrees: int) -> Angle {
    if degrees < 90 {
        return Angle.ACUTE;
    } elif degrees == 90 {
        return Angle.RIGHT;
    }
    return Angle.OBTUSE;
}

"""Return whether the kind is anything but a right angle."""
def oblique(kind: Angle) -> bool {
    return kind != Angle.RIGHT;
}

"""Return the kind's name in lower case followed by " angle"."""
def caption(kind: Angle) -> str {
    return f"{kind.name.lower()} angle";
}

"""Return how many of the corners are acute."""
def sharp_count(corners: list[Angle]) -> int {
    return corners.count(Angle.ACUTE);
}

with entry {
    a = classify(45);
    print(caption(a), oblique(a), sharp_count([a, Angle.RIGHT]));
    # >>>HIDDEN
    kinds = [classify(d) for d in [89, 90, 91, 3, 170, 60]];
    print([(caption(k), oblique(k)) for k in kinds]);
    print(sharp_count(kinds), sharp_count(kinds[1:3]), sharp_count([]));
    # <<<HIDDEN
}
