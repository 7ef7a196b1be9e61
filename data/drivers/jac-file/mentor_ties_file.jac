# >>>FILE id="mentor_ties_file" family="edges" source="mentor_ties" instruction="Declare an edge Mentors with no fields, and a node Colleague with a field name: str and two methods. pupil_count() -> int returns how many colleagues this one reaches over outgoing Mentors edges. learn_from(other: Colleague), with no return type, adds a Mentors edge from the other colleague to this one."
edge Mentors {}

node Colleague {
    has name: str;

    def pupil_count -> int {
        return len([self ->:Mentors:->]);
    }

    def learn_from(other: Colleague) {
        self <+:Mentors:<+ other;
    }
}
# <<<FILE
# >>>HIDDEN
with entry {
    (ines, omar, bea) = [Colleague(name=n) for n in ["Ines", "Omar", "Bea"]];
    omar.learn_from(ines);
    bea.learn_from(ines);
    bea.learn_from(omar);
    bea ++> ines;
    print([c.pupil_count() for c in [ines, omar, bea]]);
    print([c.name for c in [bea <-:Mentors:<-]]);
}
# <<<HIDDEN
