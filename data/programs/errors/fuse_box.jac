obj Overload(Exception) {
    has amps: int;
}

"""Raise an overload error that holds the amps."""
def trip(amps: int) {
    raise Overload(amps=amps);
}

"""Return the total of the currents, but first trip with that total if it is over 13."""
def draw(currents: list[int]) -> int {
    total = sum(currents);
    if total > 13 {
        trip(total);
    }
    return total;
}

"""Return the error's amps in the form "blown at 16A"."""
def explain(error: Overload) -> str {
    return f"blown at {error.amps}A";
}

"""Print what drawing the currents returns, or the explanation of the overload if one is raised."""
def switch_on(currents: list[int]) {
    try {
        print(draw(currents));
    } except Overload as e {
        print(explain(e));
    }
}

with entry {
    switch_on([3, 5]);
    switch_on([10, 9]);
    # >>>HIDDEN
    for plugs in [[13], [7, 7], [], [20, 4, 6], [1, 2, 9]] {
        switch_on(plugs);
    }
    # <<<HIDDEN
}
