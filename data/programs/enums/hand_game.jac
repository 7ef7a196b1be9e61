enum Hand { ROCK = "r", PAPER = "p", SCISSORS = "s" }

"""Return the hands whose values are the letters of the text, in order."""
def read_hands(text: str) -> list[Hand] {
    return [Hand(letter) for letter in text];
}

"""Return the hand that beats the given one in rock, paper, scissors."""
def counter(hand: Hand) -> Hand {
    match hand {
        case Hand.ROCK:
            return Hand.PAPER;
        case Hand.PAPER:
            return Hand.SCISSORS;
        case Hand.SCISSORS:
            return Hand.ROCK;
    }
}

"""Play the two lists of hands against each other round by round. The first player to win two rounds in a row takes the match: return "left" or "right" with the round's number counted from 1, such as "left in round 3". A drawn round breaks any run. Return "undecided" if the rounds run out first."""
def two_in_a_row(left: list[Hand], right: list[Hand]) -> str {
    last = None;
    for (number, (a, b)) in enumerate(zip(left, right), 1) {
        if a == b {
            last = None;
            continue;
        }
        winner = "left" if a == counter(b) else "right";
        if winner == last {
            return f"{winner} in round {number}";
        }
        last = winner;
    }
    return "undecided";
}

with entry {
    print(counter(Hand.ROCK).name);
    print(two_in_a_row(read_hands("rps"), read_hands("prp")));
    # >>>HIDDEN
    print([counter(h).name for h in read_hands("spprs")], read_hands(""));
    for (a, b) in [("rr", "pp"), ("prpp", "rrrr"), ("rsrs", "rsrs"), ("", ""), ("sprsp", "rrpss"), ("srs", "rrr")] {
        print(two_in_a_row(read_hands(a), read_hands(b)));
    }
    # <<<HIDDEN
}
