node Card {
    has player: str;
    has numbers: set[int];

    def won -> bool;
}

walker Call {
    has ball: int;

    can shout with Root entry;
    can cross with Card entry;
    can check with Card exit;
}

"""Return whether this card has no numbers left."""
impl Card.won -> bool {
    return len(self.numbers) == 0;
}

"""Print "number" and the ball, separated by a space, and then visit the root's cards."""
impl Call.shout with Root entry {
    print("number", self.ball);
    visit [-->];
}

"""Take the ball out of this card's numbers, if it is among them."""
impl Call.cross with Card entry {
    here.numbers.discard(self.ball);
}

"""Print "bingo for PLAYER" with this card's player if the card has won."""
impl Call.check with Card exit {
    if here.won() {
        print(f"bingo for {here.player}");
    }
}

with entry {
    root ++> Card("Flo", {7});
    root spawn Call(ball=7);
    # >>>HIDDEN
    gus = Card("Gus", {11, 88});
    root ++> gus;
    for n in [88, 3, 11] {
        root spawn Call(ball=n);
        print(sorted(gus.numbers), gus.won());
    }
    # <<<HIDDEN
}
