"""Return each diner's share of the bill, rounded down, or 0 if dividing raises a zero division error."""
def share(bill: int, diners: int) -> int {
    try {
        return bill // diners;
    } except ZeroDivisionError {
        return 0;
    }
}

"""Raise a value error saying "tip too big" when the tip is more than the bill."""
def check_tip(tip: int, bill: int) {
    if tip > bill {
        raise ValueError("tip too big");
    }
}

"""Assert that the bill is above zero, with the message "empty bill"."""
def check_bill(bill: int) {
    assert bill > 0, "empty bill";
}

"""Check the bill and then the tip, and return the two added together. Errors are left to the caller."""
def settle(bill: int, tip: int) -> int {
    check_bill(bill);
    check_tip(tip, bill);
    return bill + tip;
}

with entry {
    print(share(settle(80, 10), 4), share(50, 0));
    # >>>HIDDEN
    for (b, t) in [(1, 1), (1, 2), (0, 5), (-4, -9), (35, 6)] {
        try {
            print(share(b, t), share(b, 0), settle(b, t));
        } except Exception as e {
            print(type(e).__name__, e);
        }
    }
    # <<<HIDDEN
}
