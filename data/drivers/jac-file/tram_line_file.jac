# >>>FILE id="tram_line_file" family="edges" source="tram_line" instruction="Declare a node Stop with a field name: str, and an edge Track with a field minutes: int. Write a function lay(origin: Stop, target: Stop, minutes: int), with no return type, that connects the origin to the target with a Track edge of those minutes."
node Stop {
    has name: str;
}

edge Track {
    has minutes: int;
}

def lay(origin: Stop, target: Stop, minutes: int) {
    origin +>:Track(minutes=minutes):+> target;
}
# <<<FILE
# >>>HIDDEN
with entry {
    (a, b, c) = [Stop(name=n) for n in ["Depot", "Market", "Zoo"]];
    lay(a, b, 4);
    lay(a, c, 11);
    lay(c, b, 2);
    for stop in [a, b, c] {
        print(stop.name, [s.name for s in [stop ->:Track:->]], [t.minutes for t in [edge stop -->]]);
    }
}
# <<<HIDDEN
