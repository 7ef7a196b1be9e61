# >>>FILE id="firewall_zones_file" family="filters" source="firewall_zones" instruction="Declare a node Zone with fields name: str and sealed: bool = False, and an edge Allows with fields low: int and high: int. Declare a walker Probe with fields port: int and seen: list[str] = [], and an ability scan on Zone entry. It does nothing if the zone's name is already in seen. Otherwise it appends the name and visits the zones that are not sealed and lie behind outgoing Allows edges whose range from low to high, both included, covers the port. Write a function contain(breached: Zone), with no return type, that seals every zone with an Allows edge into the breached zone."
node Zone {
    has name: str;
    has sealed: bool = False;
}

edge Allows {
    has low: int;
    has high: int;
}

walker Probe {
    has port: int;
    has seen: list[str] = [];

    can scan with Zone entry {
        if here.name not in self.seen {
            self.seen.append(here.name);
            visit [->:Allows:low <= self.port, high >= self.port:->[?sealed == False]];
        }
    }
}

def contain(breached: Zone) {
    [breached <-:Allows:<-](=sealed=True);
}
# <<<FILE
# >>>HIDDEN
with entry {
    zones = [Zone(name=n) for n in ["lan", "lab", "ops", "hr"]];
    (lan, lab, ops, hr) = zones;
    lan +>:Allows(low=20, high=80):+> lab;
    lan +>:Allows(low=21, high=443):+> ops;
    lab +>:Allows(low=1, high=999):+> [lan, hr];
    ops ++> hr;
    for p in [19, 20, 80, 81] {
        print((lan spawn Probe(port=p)).seen);
    }
    contain(hr);
    print([z.sealed for z in zones], (lan spawn Probe(port=50)).seen);
}
# <<<HIDDEN
