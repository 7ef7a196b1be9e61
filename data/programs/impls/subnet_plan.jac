obj Subnet {
    has base: int;
    has prefix: int;

    def size -> int;
    def label -> str;
    def carve(needs: dict[str, int]) -> list[str];
}

"""Return the number of addresses in the subnet: 2 to the power of what the prefix leaves of 32 bits."""
impl Subnet.size -> int {
    return 2 ** (32 - self.prefix);
}

"""Return the base as four decimal bytes, most significant first, joined by dots, then a slash and the prefix."""
impl Subnet.label -> str {
    octets = [str(byte) for byte in self.base.to_bytes(4, "big")];
    return ".".join(octets) + "/" + str(self.prefix);
}

"""Share this subnet out among teams, given each team's number of hosts. Serve the teams by most hosts first, ties alphabetically. A team gets the smallest subnet with room for its hosts plus 2 reserved addresses, placed at the first address not yet given out. Return one line per team in that order: its name, a space and its subnet's label, or its name and " unplaced" if that subnet would run past the end of this one, which uses no addresses. End with a line "N free" for the addresses left."""
impl Subnet.carve(needs: dict[str, int]) -> list[str] {
    queue = sorted(
        needs,
        key=lambda (team: str) -> tuple { return (-needs[team], team); }
    );
    lines: list[str] = [];
    used = 0;
    for team in queue {
        block = Subnet(base=self.base + used, prefix=32);
        while block.size() < needs[team] + 2 {
            block.prefix -= 1;
        }
        if used + block.size() > self.size() {
            lines.append(f"{team} unplaced");
        } else {
            lines.append(f"{team} {block.label()}");
            used += block.size();
        }
    }
    lines.append(f"{self.size() - used} free");
    return lines;
}

with entry {
    site = Subnet(base=10 << 24, prefix=24);
    print(site.size(), site.label());
    print(site.carve({"sales": 50}));
    # >>>HIDDEN
    small = Subnet(base=0xC0A80580, prefix=26);
    print(small.size(), small.label());
    print(small.carve({"lab": 14, "ops": 15, "hq": 63, "dev": 14, "tv": 1}));
    print(site.carve({"b": 6, "a": 7, "c": 126, "d": 0}), small.carve({}));
    # <<<HIDDEN
}
