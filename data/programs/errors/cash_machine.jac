obj BankError(Exception) {}
obj WrongPin(BankError) {}
obj Shortfall(BankError) {
    has gap: int;
}

"""Raise the wrong-pin error unless the pin is "4071"."""
def verify(pin: str) {
    if pin != "4071" {
        raise WrongPin();
    }
}

"""Return the funds left after taking the amount. If they are too small, raise a shortfall holding how much is lacking."""
def debit(funds: int, amount: int) -> int {
    if funds < amount {
        raise Shortfall(gap=amount - funds);
    }
    return funds - amount;
}

"""Return whether the error is a bank error of any kind."""
def from_bank(error: Exception) -> bool {
    return isinstance(error, BankError);
}

"""Verify the pin and return "welcome", or "try again" if that raises a bank error."""
def greet(pin: str) -> str {
    try {
        verify(pin);
        return "welcome";
    } except BankError {
        return "try again";
    }
}

with entry {
    print(greet("1234"), debit(90, 20), from_bank(WrongPin()));
    # >>>HIDDEN
    print([greet(p) for p in ["4071", "", "4070", "4071"]]);
    print([from_bank(x) for x in [ValueError(), BankError(), Shortfall(gap=1), Exception()]]);
    for (code, want) in [("4071", 50), ("4071", 51), ("9", 1), ("4071", 85), ("4071", 8)] {
        try {
            verify(code);
            print(debit(50, want));
        } except Shortfall as e {
            print("short", e.gap);
        } except WrongPin {
            print("pin");
        }
    }
    # <<<HIDDEN
}
