obj Choir {
    has parts: dict[str, list[str]] = {};

    """Add the named singer to the end of the part's list, creating the list if the part is new."""
    def enrol(name: str, part: str) {
        self.parts.setdefault(part, []).append(name);
    }

    """Return a dict from each part to its number of singers."""
    def sizes -> dict[str, int] {
        return {k: len(v) for (k, v) in self.parts.items()};
    }

    """Return the singers of all the parts in one alphabetical list."""
    def roster -> list[str] {
        return sorted([n for v in self.parts.values() for n in v]);
    }

    """Return the part that the named singer belongs to, or "n/a" for a stranger."""
    def part_of(name: str) -> str {
        for part in self.parts {
            if name in self.parts[part] {
                return part;
            }
        }
        return "n/a";
    }
}

with entry {
    c = Choir();
    c.enrol("Jo", "alto");
    print(c.sizes(), c.roster());
    # >>>HIDDEN
    c.enrol("Tom", "bass");
    c.enrol("Bea", "alto");
    c.enrol("Carl", "tenor");
    print(c.parts, c.sizes(), c.roster(), Choir().sizes(), Choir().roster());
    print([c.part_of(s) for s in ["Bea", "Carl", "Zoe", "Tom"]]);
    # <<<HIDDEN
}
