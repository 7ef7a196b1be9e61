# >>>FILE id="bird_log_file" family="walkers" source="bird_log" instruction="Declare a node Species with the fields name: str and seen: int = 0, and a walker Sighting with the fields bird: str and flock: int = 1. Its ability look_up, on Root entry, visits the Species under the root whose name equals bird; if there is none it connects the root to a new Species of that name, reports the string 'lifer: NAME' with that name, and visits the new node. Its ability tick, on Species entry, raises the species' seen count by flock."
node Species {
    has name: str;
    has seen: int = 0;
}

walker Sighting {
    has bird: str;
    has flock: int = 1;

    can look_up with Root entry {
        visit [-->[?:Species, name == self.bird]] else {
            report f"lifer: {self.bird}";
            visit here ++> Species(name=self.bird);
        }
    }

    can tick with Species entry {
        here.seen += self.flock;
    }
}
# <<<FILE
# >>>HIDDEN
with entry {
    root ++> Species(name="robin", seen=40);
    for (bird, flock) in [("knot", 300), ("robin", 2), ("knot", 55), ("smew", 0)] {
        print((root spawn Sighting(bird=bird, flock=flock)).reports);
    }
    root spawn Sighting(bird="smew");
    print([(s.name, s.seen) for s in [root-->]]);
}
# <<<HIDDEN
