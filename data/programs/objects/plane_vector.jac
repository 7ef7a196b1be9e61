obj Vec {
    has x: int;
    has y: int;

    """Return a new vector that is the sum of this vector and the other."""
    def plus(other: Vec) -> Vec {
        return Vec(x=self.x + other.x, y=self.y + other.y);
    }

    """Return the dot product of this vector and the other."""
    def dot(other: Vec) -> int {
        return self.x * other.x + self.y * other.y;
    }

    """Return the quadrant as the Roman numeral I, II, III or IV, counted counterclockwise from the one where both coordinates are positive. Return the word "axis" when either coordinate is zero."""
    def quadrant -> str {
        if self.x > 0 and self.y > 0 {
            return "I";
        } elif self.x < 0 and self.y > 0 {
            return "II";
        } elif self.x < 0 and self.y < 0 {
            return "III";
        } elif self.x > 0 and self.y < 0 {
            return "IV";
        }
        return "axis";
    }
}

with entry {
    a = Vec(x=2, y=3);
    b = Vec(x=4, y=-5);
    print(a.plus(b), a.dot(b), b.quadrant());
    # >>>HIDDEN
    for (x, y) in [(1, 1), (-1, 1), (-1, -1), (1, -1), (0, 6), (-7, 0), (0, -3), (5, 0), (0, 0), (9, 8)] {
        v = Vec(x=x, y=y);
        print(v.plus(b), v.dot(a), v.quadrant(), v);
    }
    # <<<HIDDEN
}
