enum Coin: int { PENNY = 1, NICKEL = 5, DIME = 10, QUARTER = 25 }

"""Return the total value of the coins in cents."""
def purse_value(coins: list[Coin]) -> int {
    return sum(coins);
}

"""Return the coin whose name is the given word, which may be in any letter case."""
def coin_named(word: str) -> Coin {
    return Coin[word.upper()];
}

"""Return the fewest coins that add up to the cents, largest coins first."""
def fewest_coins(cents: int) -> list[Coin] {
    picked: list[Coin] = [];
    for coin in reversed(Coin) {
        while cents >= coin {
            picked.append(coin);
            cents -= coin;
        }
    }
    return picked;
}

with entry {
    print(purse_value([Coin.DIME, coin_named("penny")]));
    print([c.name for c in fewest_coins(36)]);
    # >>>HIDDEN
    print([coin_named(w).name for w in ["Quarter", "NICKEL", "diMe"]]);
    for cents in [0, 4, 25, 70, 94] {
        coins = fewest_coins(cents);
        print([c.name for c in coins], purse_value(coins));
    }
    # <<<HIDDEN
}
