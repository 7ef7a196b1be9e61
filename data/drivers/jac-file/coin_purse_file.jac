# >>>FILE id="coin_purse_file" family="enums" source="coin_purse" instruction="Write an enum Coin with the typed base int and the members PENNY = 1, NICKEL = 5, DIME = 10 and QUARTER = 25. Write a function fewest_coins(cents: int) -> list[Coin] that returns the fewest coins adding up to the cents, largest coins first, and an empty list for zero."
enum Coin: int { PENNY = 1, NICKEL = 5, DIME = 10, QUARTER = 25 }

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
# <<<FILE
# >>>HIDDEN
with entry {
    print([coin + 0 for coin in Coin]);
    for cents in [0, 3, 10, 41, 50, 89] {
        print([coin.name for coin in fewest_coins(cents)]);
    }
}
# <<<HIDDEN
