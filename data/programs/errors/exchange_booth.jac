glob RATES: dict[str, int] = {"yen": 150, "peso": 17, "krona": 10};

"""Raise a value error with the message "negative amount" if the amount is below zero."""
def require_amount(amount: int) {
    if amount < 0 {
        raise ValueError("negative amount");
    }
}

"""Return the dollars multiplied by the currency's rate. An unknown currency is left to raise its key error."""
def convert(dollars: int, currency: str) -> int {
    return dollars * RATES[currency];
}

"""Serve each order, a tuple of dollars and currency, by first requiring a valid amount and then converting it. Print the result and the currency, such as "300 yen"; for a value error print "refused", a colon, a space and the message; for a key error print a line such as "no rate for lira". Return the total dollars of the orders that succeeded."""
def serve_orders(orders: list[tuple[int, str]]) -> int {
    taken = 0;
    for (dollars, currency) in orders {
        try {
            require_amount(dollars);
            print(convert(dollars, currency), currency);
        } except ValueError as e {
            print(f"refused: {e}");
        } except KeyError {
            print(f"no rate for {currency}");
        } else {
            taken += dollars;
        }
    }
    return taken;
}

with entry {
    print(serve_orders([(4, "peso"), (-5, "yen"), (9, "mark")]));
    # >>>HIDDEN
    print(serve_orders([(0, "krona"), (-1, "franc"), (7, "yen"), (3, "ducat"), (25, "krona")]));
    print(serve_orders([]), convert(11, "peso"));
    # <<<HIDDEN
}
