# >>>FILE id="contact_trace_file" family="reports" source="contact_trace" instruction="Declare a node Resident with the fields name: str and immune: bool = False. Write a function meet(one: Resident, other: Resident), with no return type, that connects the two by plain edges in both directions. Declare a walker Tracer with the field notified: list[str] = [] and the ability phone, on Resident entry: it does nothing at a resident who is immune or whose name is already in notified, and otherwise appends the name and visits the nodes the resident points to."
node Resident {
    has name: str;
    has immune: bool = False;
}

def meet(one: Resident, other: Resident) {
    one <++> other;
}

walker Tracer {
    has notified: list[str] = [];

    can phone with Resident entry {
        if here.immune or here.name in self.notified {
            skip;
        }
        self.notified.append(here.name);
        visit [-->];
    }
}
# <<<FILE
# >>>HIDDEN
with entry {
    (pia, raj, sam, tia) = [Resident(name=n) for n in ["Pia", "Raj", "Sam", "Tia"]];
    wes = Resident(name="Wes", immune=True);
    meet(pia, wes);
    meet(pia, raj);
    meet(raj, sam);
    meet(sam, pia);
    meet(wes, tia);
    tia ++> Resident(name="Val");
    for start in [pia, sam, tia, wes] {
        print((start spawn Tracer()).notified, [r.name for r in [start-->]]);
    }
}
# <<<HIDDEN
