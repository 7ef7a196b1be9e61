enum Paint { RED, YELLOW, BLUE, ORANGE, GREEN, PURPLE, BROWN }

glob RECIPES: dict[Paint, set[Paint]] = {
    Paint.ORANGE: {Paint.RED, Paint.YELLOW},
    Paint.GREEN: {Paint.YELLOW, Paint.BLUE},
    Paint.PURPLE: {Paint.RED, Paint.BLUE}
};

"""Return whether the paint has a recipe."""
def is_secondary(paint: Paint) -> bool {
    return paint in RECIPES;
}

"""Return the result of mixing two paints. A paint mixed with itself stays the same, the two ingredients of a recipe give that recipe's paint in either order, and every other pair gives brown."""
def blend(first: Paint, second: Paint) -> Paint {
    for (result, parts) in RECIPES.items() {
        if parts == {first, second} {
            return result;
        }
    }
    return first if first == second else Paint.BROWN;
}

"""Print the paint's name with only its first letter in upper case, followed by a space and the word "paint"."""
def print_tube(paint: Paint) {
    print(paint.name.capitalize(), "paint");
}

with entry {
    mixed = blend(Paint.BLUE, Paint.YELLOW);
    print_tube(mixed);
    print(is_secondary(mixed));
    # >>>HIDDEN
    for p in Paint {
        print_tube(blend(Paint.RED, p));
        print(is_secondary(p), blend(p, Paint.BLUE).name, blend(p, p).name);
    }
    # <<<HIDDEN
}
