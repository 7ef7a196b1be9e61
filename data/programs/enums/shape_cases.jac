obj Square { has side: int; }
obj Oblong { has long: int, short: int; }
obj Triangle { has a: int, b: int, c: int; }

"""Return the length of the shape's outline."""
def outline(shape: Square | Oblong | Triangle) -> int {
    match shape {
        case Square(side=s):
            return 4 * s;
        case Oblong(long=p, short=q):
            return 2 * (p + q);
        case Triangle(a=a, b=b, c=c):
            return a + b + c;
    }
}

"""Return the first word that fits the triangle: "impossible" if its two shorter sides together are no longer than the longest, "equilateral" if all sides are equal, "isosceles" if two are, "right" if it has a right angle, and otherwise "scalene". The sides come in any order."""
def triangle_kind(t: Triangle) -> str {
    match sorted([t.a, t.b, t.c]) {
        case [x, y, z] if x + y <= z:
            return "impossible";
        case [x, _, z] if x == z:
            return "equilateral";
        case [x, y, z] if x == y or y == z:
            return "isosceles";
        case [x, y, z] if x * x + y * y == z * z:
            return "right";
        case _:
            return "scalene";
    }
}

"""Return the largest square that fits in the oblong, which has the oblong's short side as its side."""
def inner_square(shape: Oblong) -> Square {
    return Square(side=shape.short);
}

with entry {
    print(outline(inner_square(Oblong(long=5, short=3))));
    print(triangle_kind(Triangle(a=3, b=4, c=5)));
    # >>>HIDDEN
    print(outline(Square(side=7)), outline(Oblong(long=9, short=4)), inner_square(Oblong(long=20, short=11)));
    for (a, b, c) in [(5, 2, 3), (1, 9, 1), (6, 6, 6), (4, 7, 4), (8, 3, 8), (13, 5, 12), (4, 6, 5)] {
        t = Triangle(a=a, b=b, c=c);
        print(outline(t), triangle_kind(t));
    }
    # <<<HIDDEN
}
