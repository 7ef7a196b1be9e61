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

    """Do nothing if this zone's name is already in the seen list. Otherwise append it, and visit the zones that are not sealed and lie behind outgoing Allows edges whose range from low to high, both included, covers the port."""
    can scan with Zone entry {
        if here.name not in self.seen {
            self.seen.append(here.name);
            visit [->:Allows:low <= self.port, high >= self.port:->[?sealed == False]];
        }
    }
}

"""Seal every zone that has an Allows edge into the breached zone."""
def contain(breached: Zone) {
    [breached <-:Allows:<-](=sealed=True);
}

"""Delete the zone's outgoing Allows edges whose low port is under 1024."""
def drop_privileged(zone: Zone) {
    for rule in [edge zone ->:Allows:low < 1024:->] {
        del rule;
    }
}

with entry {
    wan = Zone(name="wan");
    dmz = Zone(name="dmz");
    wan +>:Allows(low=80, high=443):+> dmz;
    print((wan spawn Probe(port=100)).seen);
    contain(dmz);
    drop_privileged(wan);
    print(wan.sealed, len([wan -->]));
    # >>>HIDDEN
    (lan, lab, ops, hr) = [Zone(name=n) for n in ["lan", "lab", "ops", "hr"]];
    lan +>:Allows(low=1023, high=2000):+> lab;
    lan +>:Allows(low=1024, high=3000):+> ops;
    lab +>:Allows(low=1, high=9999):+> [lan, hr, wan];
    ops +>:Allows(low=1, high=9999):+> hr;
    dmz ++> hr;
    for p in [1022, 1023, 2000, 2001] {
        print((lan spawn Probe(port=p)).seen);
    }
    contain(hr);
    print([z.sealed for z in [lan, lab, ops, hr, dmz]]);
    drop_privileged(lan);
    print([z.name for z in [lan -->]], len([lab -->]));
    # <<<HIDDEN
}
