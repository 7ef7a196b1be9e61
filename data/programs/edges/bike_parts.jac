node Part {
    has name: str;
    has grams: int = 0;
}

edge Needs {
    has count: int;
}

"""Return the count on the one Needs edge from the assembly to the component."""
def quantity(assembly: Part, component: Part) -> int {
    return [edge assembly ->:Needs:-> component][0].count;
}

"""Return the part's full weight: its own grams plus, for each component behind an outgoing Needs edge, that component's full weight times the quantity needed."""
def weight(part: Part) -> int {
    grams = part.grams;
    for piece in [part ->:Needs:->] {
        grams += quantity(part, piece) * weight(piece);
    }
    return grams;
}

"""Return how many of each basic part it takes to build the given number of this part, as a dictionary by name with the keys in alphabetical order. A basic part has no outgoing Needs edges, and needs just itself. Quantities multiply down the levels, and add up when a basic part is used in several places."""
def shopping_list(part: Part, units: int) -> dict[str, int] {
    components = [part ->:Needs:->];
    if not components {
        return {part.name: units};
    }
    wanted: dict[str, int] = {};
    for component in components {
        below = shopping_list(component, units * quantity(part, component));
        for (name, number) in below.items() {
            wanted[name] = wanted.get(name, 0) + number;
        }
    }
    return dict(sorted(wanted.items()));
}

with entry {
    wheel = Part(name="wheel", grams=400);
    spoke = Part(name="spoke", grams=6);
    wheel +>:Needs(count=32):+> spoke;
    print(quantity(wheel, spoke), weight(wheel), shopping_list(wheel, 1));
    # >>>HIDDEN
    bike = Part(name="bike", grams=2000);
    nut = Part(name="nut", grams=3);
    wheel +>:Needs(count=2):+> nut;
    bike +>:Needs(count=2):+> wheel;
    bike +>:Needs(count=5):+> nut;
    bike +>:Needs(count=1):+> Part(name="bell", grams=45);
    bike ++> Part(name="manual", grams=80);
    print(quantity(bike, nut), quantity(wheel, nut), weight(bike), weight(nut));
    print(shopping_list(bike, 3), shopping_list(nut, 4));
    # <<<HIDDEN
}
