node Pool {
    has name: str;
}

walker Atom {
    has path: list[str] = [];

    """If this pool's name is already on the path, report, as a list, the part of the path from that name onwards and stop the walk. Otherwise append the name to the path and follow the outgoing edges."""
    can circulate with Pool entry {
        if here.name in self.path {
            report self.path[self.path.index(here.name):];
            disengage;
        }
        self.path.append(here.name);
        visit [-->];
    }
}

walker Divert {
    has sink: Pool;

    """Disconnect this pool from every pool it points to, then connect it to the walker's sink with a plain edge."""
    can reroute with Pool entry {
        here del --> [-->];
        here ++> self.sink;
    }
}

"""Spawn an Atom on the pool and return whether it reported anything."""
def is_recycled(pool: Pool) -> bool {
    return bool((pool spawn Atom()).reports);
}

with entry {
    air = Pool(name="air");
    leaf = Pool(name="leaf");
    air ++> leaf ++> air;
    print(is_recycled(air));
    leaf spawn Divert(sink=Pool(name="peat"));
    print(is_recycled(air));
    # >>>HIDDEN
    (rock, sea, algae, fish) = [Pool(name=n) for n in ["rock", "sea", "algae", "fish"]];
    rock ++> sea ++> algae ++> fish;
    print(is_recycled(rock));
    fish spawn Divert(sink=sea);
    print(is_recycled(rock), is_recycled(fish));
    sea spawn Divert(sink=sea);
    print(is_recycled(algae));
    sea ++> rock;
    sea spawn Divert(sink=air);
    print((rock spawn Atom()).path, is_recycled(sea));
    # <<<HIDDEN
}
