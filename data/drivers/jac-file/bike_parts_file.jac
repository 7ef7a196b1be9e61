# >>>FILE id="bike_parts_file" family="edges" source="bike_parts" instruction="Declare a node Part with fields name: str and grams: int = 0, and an edge Needs with a field count: int. Write a function weight(part: Part) -> int that returns the part's own grams plus, for each component behind an outgoing Needs edge, that component's full weight, found the same way, times the edge's count. Two parts share at most one edge, and other kinds of edge are ignored."
node Part {
    has name: str;
    has grams: int = 0;
}

edge Needs {
    has count: int;
}

def weight(part: Part) -> int {
    grams = part.grams;
    for piece in [part ->:Needs:->] {
        grams += [edge part ->:Needs:-> piece][0].count * weight(piece);
    }
    return grams;
}
# <<<FILE
# >>>HIDDEN
with entry {
    bike = Part(name="bike");
    wheel = Part(name="wheel", grams=400);
    nut = Part(name="nut", grams=3);
    wheel +>:Needs(count=32):+> Part(name="spoke", grams=6);
    wheel +>:Needs(count=4):+> nut;
    bike ++> Part(name="manual", grams=80);
    bike +>:Needs(count=2):+> wheel;
    bike +>:Needs(count=5):+> nut;
    print([weight(p) for p in [nut, wheel, bike]]);
}
# <<<HIDDEN
