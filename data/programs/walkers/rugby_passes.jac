node Back {
    has metres: int;
    has tackled: bool = False;
}

walker Ball {
    has gain: int = 0;

    """Add this back's metres to the gain."""
    can carry with Back entry {
        self.gain += here.metres;
    }

    """Continue to the backs this one points to, unless this back is tackled."""
    can offload with Back entry {
        if not here.tackled {
            visit [-->];
        }
    }
}

"""Return the gain of a Ball spawned on the first back."""
def ground(first: Back) -> int {
    return (first spawn Ball()).gain;
}

"""Tell whether a Ball spawned on the back gains at least the given distance."""
def scores(back: Back, distance: int) -> bool {
    ball = back spawn Ball();
    return ball.gain >= distance;
}

with entry {
    ten = Back(metres=4);
    ten ++> Back(metres=9);
    print(ground(ten), scores(ten, 22));
    # >>>HIDDEN
    nine = Back(metres=2);
    wing = Back(metres=15, tackled=True);
    nine ++> wing ++> ten;
    print(ground(nine), ground(wing));
    print(scores(nine, 17), scores(nine, 18), scores(ten, 5));
    print((ten spawn Ball(gain=50)).gain);
    # <<<HIDDEN
}
