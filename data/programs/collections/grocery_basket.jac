glob PRICES: dict[str, int] = {"milk": 120, "eggs": 310, "rice": 200, "salt": 45};

"""Return the item's price from the price table, or 0 if it is not listed."""
def price_of(item: str) -> int {
    return PRICES.get(item, 0);
}

"""Return the names of the listed items that cost no more than the budget, in alphabetical order."""
def affordable(budget: int) -> list[str] {
    return sorted([item for item in PRICES if PRICES[item] <= budget]);
}

"""Return the cost of the basket under a three-for-two offer: line the items up from dearest to cheapest, and every third one is free. Unlisted items cost nothing."""
def three_for_two(basket: list[str]) -> int {
    costs = sorted([price_of(item) for item in basket], reverse=True);
    free = costs[2::3];
    return sum(costs) - sum(free);
}

with entry {
    print(price_of("rice"), affordable(150));
    print(three_for_two(["milk", "eggs", "rice"]));
    # >>>HIDDEN
    print([price_of(i) for i in ["salt", "caviar", "eggs"]], affordable(44), affordable(200), affordable(999));
    print(three_for_two([]), three_for_two(["salt", "eggs"]), three_for_two(["salt", "eggs", "milk", "rice", "rice", "eggs", "tea", "milk"]));
    # <<<HIDDEN
}
