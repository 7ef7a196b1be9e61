node Pool {
    has name: str;
    has drop: int;

    """Reduce the visiting salmon's energy by twice this pool's drop."""
    can tire with Salmon entry {
        visitor.energy -= 2 * self.drop;
    }
}

walker Salmon {
    has energy: int;
    has route: list[str] = [];

    """Swim upstream, to the pools that point to this one."""
    can leap with Pool entry {
        visit [<--];
    }

    """Put this pool's name at the front of the route."""
    can recall with Pool exit {
        self.route.insert(0, here.name);
    }

    """Return whether the salmon has any energy left, that is, more than 0."""
    def alive -> bool {
        return self.energy > 0;
    }
}

with entry {
    mouth = Pool("mouth", 1);
    Pool("weir", 3) ++> mouth;
    fish = mouth spawn Salmon(20);
    print(fish.energy, fish.route, fish.alive());
    # >>>HIDDEN
    gorge = Pool("gorge", 4);
    Pool("tarn", 0) ++> Pool("falls", 7) ++> gorge ++> mouth;
    for e in [5, 22, 23] {
        fish = gorge spawn Salmon(e);
        print(fish.energy, fish.route, fish.alive());
    }
    # <<<HIDDEN
}
