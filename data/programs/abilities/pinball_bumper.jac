node Bumper {
    has points: int;
    has hits: int = 0;

    """Add this bumper's points to the visiting ball's score."""
    can award with Ball entry {
        visitor.score += self.points;
    }

    """Count one more hit on this bumper."""
    can flash with Ball exit {
        self.hits += 1;
    }
}

walker Ball {
    has score: int = 0;

    """Move on to every bumper this one points to."""
    can bounce with Bumper entry {
        visit [-->];
    }

    """Print "ding" and this bumper's points, separated by a space."""
    can ring with Bumper exit {
        print("ding", here.points);
    }
}

with entry {
    top = Bumper(points=50);
    top ++> Bumper(points=10);
    print((top spawn Ball()).score, top.hits);
    # >>>HIDDEN
    side = Bumper(points=7, hits=4);
    side ++> [top, Bumper(points=300)];
    print((side spawn Ball(score=2)).score, side.hits, top.hits);
    print((top spawn Ball()).score, side.hits, top.hits);
    # <<<HIDDEN
}
