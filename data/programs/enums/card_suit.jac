enum Suit { CLUBS = 1, DIAMONDS = 2, HEARTS = 3, SPADES = 4 }

"""Return whether the suit is diamonds or hearts."""
def is_red(suit: Suit) -> bool {
    return suit in [Suit.DIAMONDS, Suit.HEARTS];
}

"""Return the suit's name in lower case."""
def suit_word(suit: Suit) -> str {
    return suit.name.lower();
}

"""Return the bridge score for the tricks. Each trick is worth 20 in clubs or diamonds and 30 in hearts or spades. With no suit each is worth 30 and the total gets 10 more."""
def trick_score(suit: Suit | None, tricks: int) -> int {
    match suit {
        case Suit.CLUBS | Suit.DIAMONDS:
            return 20 * tricks;
        case None:
            return 30 * tricks + 10;
        case _:
            return 30 * tricks;
    }
}

with entry {
    print(is_red(Suit.HEARTS), suit_word(Suit.SPADES));
    print(trick_score(Suit.CLUBS, 3));
    # >>>HIDDEN
    for s in Suit {
        print(suit_word(s), is_red(s), trick_score(s, 2), trick_score(s, 7));
    }
    print(trick_score(None, 1), trick_score(None, 4));
    # <<<HIDDEN
}
