enum Polygon { TRIANGLE = 3, SQUARE = 4, PENTAGON = 5, HEXAGON = 6 }

"""Return the perimeter when every side has the given length. A polygon's value is its number of sides."""
def perimeter(shape: Polygon, side: int) -> int {
    return shape.value * side;
}

"""Return the sum of the interior angles: 180 for every side beyond the first two."""
def angle_sum(shape: Polygon) -> int {
    return (shape.value - 2) * 180;
}

"""Return whichever of the two polygons has fewer sides."""
def simpler(a: Polygon, b: Polygon) -> Polygon {
    return a if a.value < b.value else b;
}

"""Print the polygon's name with only its first letter a capital, and its value, in the form "Square has 4 sides"."""
def describe(shape: Polygon) {
    print(f"{shape.name.capitalize()} has {shape.value} sides");
}

with entry {
    print(perimeter(Polygon.SQUARE, 7), angle_sum(Polygon.PENTAGON));
    describe(simpler(Polygon.HEXAGON, Polygon.TRIANGLE));
    # >>>HIDDEN
    for p in Polygon {
        describe(p);
        print(perimeter(p, 11), perimeter(p, 2), angle_sum(p), simpler(p, Polygon.PENTAGON).name);
    }
    # <<<HIDDEN
}
