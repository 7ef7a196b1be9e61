"""Assert that there are exactly three sides, with the message "need 3 sides"."""
def need_three(sides: list[int]) {
    assert len(sides) == 3, "need 3 sides";
}

"""Raise a value error for the first side that is zero or less, with a message such as "bad side -2"."""
def need_positive(sides: list[int]) {
    for side in sides {
        if side <= 0 {
            raise ValueError(f"bad side {side}");
        }
    }
}

"""Return 180 less the two angles, after asserting that they add up to under 180, with the message "too wide"."""
def third_angle(a: int, b: int) -> int {
    assert a + b < 180, "too wide";
    return 180 - a - b;
}

"""Return whether the sides pass both checks, that is, neither an assertion error nor a value error is raised."""
def usable(sides: list[int]) -> bool {
    try {
        need_three(sides);
        need_positive(sides);
    } except (AssertionError, ValueError) {
        return False;
    }
    return True;
}

with entry {
    print(usable([3, 4, 5]), usable([2, 2]), third_angle(60, 30));
    # >>>HIDDEN
    for s in [[1, 1, 1], [4, 0, -3], [-7, 2, 2], [1, 2, 3, 4], []] {
        print(usable(s));
        try {
            need_three(s);
            need_positive(s);
        } except Exception as e {
            print(type(e).__name__, e);
        }
    }
    for (x, y) in [(100, 79), (90, 90), (15, 20), (170, 40)] {
        try {
            print(third_angle(x, y));
        } except AssertionError as e {
            print(e);
        }
    }
    # <<<HIDDEN
}
