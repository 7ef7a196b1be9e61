"""Return a dict of how often each dish occurs, in order of first appearance."""
def tally(dishes: list[str]) -> dict[str, int] {
    counts: dict[str, int] = {};
    for dish in dishes {
        counts[dish] = counts.get(dish, 0) + 1;
    }
    return counts;
}

"""Return a new list in which the first n dishes have moved to the back."""
def rotate(dishes: list[str], n: int) -> list[str] {
    return dishes[n:] + dishes[:n];
}

"""Tell whether any dish appears more than once."""
def repeats(dishes: list[str]) -> bool {
    return len(set(dishes)) < len(dishes);
}

"""Remove the first occurrence of the dish from the list itself, if there is one."""
def grab(dish: str, dishes: list[str]) {
    if dish in dishes {
        dishes.remove(dish);
    }
}

with entry {
    belt = ["eel", "roe", "eel", "tuna"];
    grab("roe", belt);
    print(tally(belt), rotate(belt, 1), repeats(belt));
    # >>>HIDDEN
    lane = ["crab", "egg", "crab", "squid", "egg", "crab"];
    for pick in ["eel", "crab", "egg", "crab"] {
        grab(pick, lane);
        print(lane, tally(lane), rotate(lane, 2), repeats(lane));
    }
    print(tally([]), rotate(lane, 0), repeats([]));
    # <<<HIDDEN
}
