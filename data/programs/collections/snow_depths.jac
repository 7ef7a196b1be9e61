"""Return a dict that pairs each town with the depth at the same position."""
def by_town(towns: list[str], cm: list[int]) -> dict[str, int] {
    return dict(zip(towns, cm));
}

"""Return the running totals of the snowfalls, one for each."""
def piled(falls: list[int]) -> list[int] {
    totals: list[int] = [];
    depth = 0;
    for fall in falls {
        depth += fall;
        totals.append(depth);
    }
    return totals;
}

"""Return the depths each lowered by the melt, but never below zero."""
def thaw(melt: int, cm: list[int]) -> list[int] {
    return [max(d - melt, 0) for d in cm];
}

"""Tell whether at least one depth is over 30."""
def blocked(cm: list[int]) -> bool {
    return any([d > 30 for d in cm]);
}

with entry {
    snow = [12, 3];
    print(by_town(["Oslo", "Bern"], snow), piled(snow));
    print(thaw(5, snow), blocked(snow));
    # >>>HIDDEN
    for s in [[30, 0, 8], [2, 31, 9], [50, 44, 60]] {
        print(by_town(["Nuuk", "Aspen", "Riga"], s), piled(s), thaw(8, s), blocked(s));
    }
    print(by_town([], []), piled([]), thaw(1, [7]), blocked([]));
    # <<<HIDDEN
}
