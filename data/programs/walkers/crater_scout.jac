node Pit {
    has ice: int = 0;
}

walker Scout {
    has dry: int = 0;

    """Stop the whole walk if this pit has any ice; otherwise count it as dry and visit the pits it leads to."""
    can drill with Pit entry {
        if here.ice > 0 {
            disengage;
        }
        self.dry += 1;
        visit [-->];
    }

    """Return the dry count in the form "3 dry"."""
    def log -> str {
        return f"{self.dry} dry";
    }
}

"""Spawn a fresh Scout on the site and return its log text."""
def explore(site: Pit) -> str {
    scout = site spawn Scout();
    return scout.log();
}

"""Return, for each site, the dry count of a new Scout spawned there."""
def misses(sites: list[Pit]) -> list[int] {
    return [(s spawn Scout()).dry for s in sites];
}

with entry {
    base = Pit();
    base ++> Pit(ice=4);
    print(explore(base), misses([base]));
    # >>>HIDDEN
    (a, b, c) = (Pit(), Pit(), Pit(ice=1));
    a ++> [b, Pit(), c, Pit()];
    print(explore(a), explore(b), explore(c), misses([a, b, c, base]), misses([]));
    # <<<HIDDEN
}
