node Species {
    has name: str;
    has seen: int = 0;
}

walker Sighting {
    has bird: str;
    has flock: int = 1;

    """Visit the species under the root whose name is the walker's bird. If there is none, connect the root to a new species of that name, print "lifer: NAME" and visit the new node."""
    can look_up with Root entry {
        visit [-->[?:Species, name == self.bird]] else {
            print(f"lifer: {self.bird}");
            visit here ++> Species(name=self.bird);
        }
    }

    """Raise this species' seen count by the size of the flock, then print its name and the new count with a space between."""
    can tick with Species entry {
        here.seen += self.flock;
        print(here.name, here.seen);
    }
}

"""For each name in order, spawn on the root a Sighting of that bird with the default flock size."""
def log_singles(names: list[str]) {
    for name in names {
        root spawn Sighting(bird=name);
    }
}

with entry {
    log_singles(["wren", "wren"]);
    root spawn Sighting(bird="rook", flock=12);
    # >>>HIDDEN
    log_singles([]);
    log_singles(["rook", "heron", "wren", "heron"]);
    root spawn Sighting(bird="swift", flock=0);
    root spawn Sighting(bird="rook", flock=7);
    print([(s.name, s.seen) for s in [root-->[?:Species]]]);
    # <<<HIDDEN
}
