node Island {
    has name: str;
    has closed: bool = False;
}

walker Ferry {
    has goal: str;
    has came_from: dict[str, str] = {};

    """Return the names from the start of the voyage to the given island, in that order. The came_from dictionary maps each reached island's name to the previous one's; the start maps to the empty string."""
    def voyage_to(last: str) -> list[str] {
        names: list[str] = [];
        while last {
            names.insert(0, last);
            last = self.came_from[last];
        }
        return names;
    }

    """Search breadth-first. If this island's name is not in came_from yet, it is the start: record it with the empty string. If it is the goal, report the voyage to it and stop the walk. Otherwise queue, in order, each island it points to that is neither closed nor already in came_from, recording that it was reached from this one."""
    can sail with Island entry {
        self.came_from.setdefault(here.name, "");
        if here.name == self.goal {
            report self.voyage_to(here.name);
            disengage;
        }
        for port in [-->[?closed == False]] {
            if port.name not in self.came_from {
                self.came_from[port.name] = here.name;
                visit port;
            }
        }
    }
}

"""Spawn a Ferry with the given goal on the start island. Return the number of crossings, which is one less than the length of the reported list of islands, or -1 if nothing was reported."""
def crossings(start: Island, goal: str) -> int {
    found = (start spawn Ferry(goal=goal)).reports;
    return len(found[0]) - 1 if found else -1;
}

with entry {
    paros = Island(name="Paros");
    naxos = Island(name="Naxos");
    paros <++> naxos;
    naxos <++> Island(name="Ios");
    print(crossings(paros, "Ios"));
    # >>>HIDDEN
    syros = Island(name="Syros");
    delos = Island(name="Delos", closed=True);
    tinos = Island(name="Tinos");
    andros = Island(name="Andros");
    paros <++> delos;
    delos <++> andros;
    paros <++> syros;
    naxos <++> syros;
    syros <++> tinos;
    naxos <++> tinos;
    tinos <++> andros;
    for goal in ["Andros", "Delos", "Paros", "Syros"] {
        print(crossings(paros, goal));
    }
    print(crossings(andros, "Ios"));
    print((paros spawn Ferry(goal="Naxos")).came_from);
    andros ++> Island(name="Kea");
    print(crossings(tinos, "Kea"));
    # <<<HIDDEN
}
