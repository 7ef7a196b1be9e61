# >>>FILE id="card_suit_file" family="enums" source="card_suit" instruction="Write an enum Suit with the members CLUBS = 1, DIAMONDS = 2, HEARTS = 3 and SPADES = 4. Write a function is_red(suit: Suit) -> bool that tells whether the suit is diamonds or hearts, and a function suit_word(suit: Suit) -> str that returns the suit's name in lower case."
enum Suit { CLUBS = 1, DIAMONDS = 2, HEARTS = 3, SPADES = 4 }

def is_red(suit: Suit) -> bool {
    return suit in [Suit.DIAMONDS, Suit.HEARTS];
}

def suit_word(suit: Suit) -> str {
    return suit.name.lower();
}
# <<<FILE
# >>>HIDDEN
with entry {
    for suit in Suit {
        print(suit.value, suit_word(suit), is_red(suit));
    }
}
# <<<HIDDEN
