enum Pay: str { CASH = "cash", CARD = "card", WIRE = "wire" }

"""Return the fee: a fiftieth of the total, rounded down, by card, a flat 3 by wire and nothing in cash."""
def fee(way: Pay, total: int) -> int {
    match way {
        case Pay.CARD:
            return total // 50;
        case Pay.WIRE:
            return 3;
        case _:
            return 0;
    }
}

"""Return "paid by " followed by the way's text."""
def receipt(way: Pay) -> str {
    return "paid by " + way;
}

"""Return cash for a total of 20 or less, and card for more."""
def suggest(total: int) -> Pay {
    return Pay.CASH if total <= 20 else Pay.CARD;
}

"""Return the sum of the amounts of the sales that were paid in cash."""
def till(sales: list[tuple[Pay, int]]) -> int {
    return sum([n for (how, n) in sales if how == Pay.CASH]);
}

with entry {
    print(receipt(suggest(9)), fee(Pay.CARD, 200));
    print(till([(Pay.CASH, 4), (Pay.CARD, 30)]));
    # >>>HIDDEN
    for m in Pay {
        print(receipt(m), fee(m, 49), fee(m, 50), fee(m, 5100), till([(m, 7), (Pay.CASH, 12), (Pay.WIRE, 90)]));
    }
    print([suggest(t).name for t in [19, 20, 21, 400]], till([]));
    # <<<HIDDEN
}
