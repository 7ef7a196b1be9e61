class CouponError(Exception) {}

"""Raise a coupon error with the reason, in upper case, as its message."""
def refuse(reason: str) {
    raise CouponError(reason.upper());
}

"""Refuse with the reason "bad prefix" unless the code starts with "OFF"."""
def inspect(code: str) {
    if not code.startswith("OFF") {
        refuse("bad prefix");
    }
}

"""Return the integer after the code's first three characters. Turn a value error into a coupon error saying "no number", raised from it."""
def saving(code: str) -> int {
    try {
        return int(code[3:]);
    } except ValueError as e {
        raise CouponError("no number") from e;
    }
}

"""Return the error's type name, a colon, a space and its message."""
def summary(error: Exception) -> str {
    return f"{type(error).__name__}: {error}";
}

with entry {
    inspect("OFF15");
    print(saving("OFF15"), summary(CouponError("expired")));
    # >>>HIDDEN
    for c in ["OFF7", "OF9", "xOFF2", "OFFER", "OFF", "OFF120"] {
        try {
            inspect(c);
            print(saving(c));
        } except CouponError as e {
            print(summary(e), type(e.__cause__).__name__);
        }
    }
    try {
        refuse("used up");
    } except CouponError as e {
        print(summary(e), summary(TypeError("odd")));
    }
    # <<<HIDDEN
}
