node Roof {
    has width: int;
    has length: int;
}

walker Surveyor {
    """Visit the roofs under the root that are at least 3 wide."""
    can set_ladder with Root entry {
        visit [-->[?:Roof, width >= 3]];
    }

    """Report the area of this rectangular roof."""
    can measure with Roof entry {
        report here.width * here.length;
    }
}

"""Add up everything that a Surveyor spawned on the root reports, and return the total."""
def total_area() -> int {
    return sum((root spawn Surveyor()).reports);
}

"""Return the reports of a Surveyor spawned on the root, sorted from largest to smallest."""
def ranked() -> list[int] {
    survey = root spawn Surveyor();
    return sorted(survey.reports, reverse=True);
}

with entry {
    root ++> Roof(width=4, length=6);
    print(total_area(), ranked());
    # >>>HIDDEN
    root ++> [Roof(width=3, length=5), Roof(width=2, length=9), Roof(width=7, length=10)];
    print(total_area(), ranked());
    # <<<HIDDEN
}
