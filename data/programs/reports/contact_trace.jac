node Resident {
    has name: str;
    has immune: bool = False;
}

"""Connect the two residents with plain edges in both directions."""
def meet(one: Resident, other: Resident) {
    one <++> other;
}

walker Tracer {
    has notified: list[str] = [];

    """Do nothing at a resident who is immune or whose name is already in the notified list. Otherwise append the name to that list and go on along the outgoing edges."""
    can phone with Resident entry {
        if here.immune or here.name in self.notified {
            skip;
        }
        self.notified.append(here.name);
        visit [-->];
    }
}

"""Spawn a Tracer on the carrier and return the names it notified, without the first one, sorted alphabetically."""
def exposed_by(carrier: Resident) -> list[str] {
    tracer = carrier spawn Tracer();
    return sorted(tracer.notified[1:]);
}

with entry {
    ines = Resident(name="Ines");
    tom = Resident(name="Tom");
    meet(ines, tom);
    meet(tom, Resident(name="Abe"));
    print(exposed_by(ines));
    # >>>HIDDEN
    uma = Resident(name="Uma", immune=True);
    kai = Resident(name="Kai");
    zoe = Resident(name="Zoe");
    meet(uma, ines);
    meet(uma, zoe);
    meet(kai, ines);
    meet(kai, tom);
    print(exposed_by(tom), exposed_by(zoe), exposed_by(uma));
    print((ines spawn Tracer()).notified);
    print([r.name for r in [uma-->]], [r.name for r in [zoe-->]]);
    zoe ++> Resident(name="Max");
    print(exposed_by(zoe));
    # <<<HIDDEN
}
