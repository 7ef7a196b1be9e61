obj Point {
    has x: int = 0;
    has y: int = 0;

    """Move this point by dx across and dy up."""
    def shift(dx: int, dy: int) {
        self.x += dx;
        self.y += dy;
    }

    """Return the Manhattan distance from this point to the goal."""
    def blocks_to(goal: Point) -> int {
        return abs(self.x - goal.x) + abs(self.y - goal.y);
    }

    """Return a new point with the same y and the opposite x."""
    def mirrored -> Point {
        return Point(x=-self.x, y=self.y);
    }

    """Return whether at least one of the coordinates is zero."""
    def on_axis -> bool {
        return self.x == 0 or self.y == 0;
    }
}

with entry {
    p = Point();
    p.shift(3, 4);
    print(p.mirrored(), p.blocks_to(Point()), p.on_axis());
    # >>>HIDDEN
    q = Point(x=1, y=1);
    for (dx, dy) in [(0, 0), (-1, 6), (-5, -7), (5, 0), (9, -2)] {
        q.shift(dx, dy);
        print(q.mirrored(), q, q.blocks_to(p), q.on_axis());
    }
    # <<<HIDDEN
}
