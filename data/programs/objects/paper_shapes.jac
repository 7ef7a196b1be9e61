obj Shape {
    has base: int;
    has height: int;

    def area -> float {
        return self.base * self.height;
    }

    """Multiply both the base and the height by k."""
    def grow(k: int) {
        self.base *= k;
        self.height *= k;
    }
}

obj Triangle(Shape) {
    """Return the triangle's area, without rounding."""
    override def area -> float {
        return self.base * self.height / 2;
    }
}

"""Return the shape with the greatest area, the first one if several tie."""
def top(pile: list[Shape]) -> Shape {
    return max(pile, key=lambda c: Shape : c.area());
}

"""Return whether any of the shapes is a triangle."""
def pointy(pile: list[Shape]) -> bool {
    return any([isinstance(c, Triangle) for c in pile]);
}

with entry {
    pile = [Shape(2, 3), Triangle(3, 1)];
    pile[1].grow(3);
    print(top(pile), pointy(pile));
    # >>>HIDDEN
    more = [Triangle(base=5, height=7), Shape(base=4, height=5), Shape(base=10, height=2), Shape(base=1, height=8)];
    print(top(more), more[0].area(), pointy(more), pointy(more[1:]), pointy([]));
    more[3].grow(2);
    print(top(more), Triangle(base=6, height=4).area());
    # <<<HIDDEN
}
