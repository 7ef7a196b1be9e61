node Hall {
    has title: str;
}

walker Guide {
    has seen: list[str] = [];

    """Append this hall's title to the seen list."""
    can note with Hall entry {
        self.seen.append(here.title);
    }

    """Put the halls this one leads to at the front of the queue, so that the tour is depth first."""
    can lead_on with Hall entry {
        visit :0: [-->];
    }
}

"""Run a Guide from the lobby and return the titles it saw, joined by " > "."""
def tour(lobby: Hall) -> str {
    guide = lobby spawn Guide();
    return " > ".join(guide.seen);
}

"""Connect the hall to a new hall with the given title."""
def extend(hall: Hall, title: str) {
    hall ++> Hall(title=title);
}

with entry {
    foyer = Hall(title="Foyer");
    extend(foyer, "Maps");
    print(tour(foyer));
    # >>>HIDDEN
    egypt = Hall(title="Egypt");
    foyer ++> egypt;
    extend(foyer, "Clocks");
    extend(egypt, "Tombs");
    extend(egypt, "Scrolls");
    print(tour(foyer));
    print(tour(egypt));
    # <<<HIDDEN
}
