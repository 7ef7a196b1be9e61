node Colleague {
    has name: str;

    """Return how many colleagues this one mentors, that is, reaches over an outgoing Mentors edge."""
    def pupil_count -> int {
        return len([self ->:Mentors:->]);
    }

    """Make the other colleague a mentor of this one, with a Mentors edge that points from the other to this one."""
    def learn_from(other: Colleague) {
        self <+:Mentors:<+ other;
    }

    """Return the names of the other colleagues who share at least one mentor with this one, sorted and without repeats. A Mentors edge points from mentor to pupil."""
    def classmates -> list[str] {
        names = set();
        for mentor in [self <-:Mentors:<-] {
            names.update([p.name for p in [mentor ->:Mentors:->] if p is not self]);
        }
        return sorted(names);
    }
}

edge Mentors {}

with entry {
    ines = Colleague(name="Ines");
    omar = Colleague(name="Omar");
    omar.learn_from(ines);
    Colleague(name="Bea").learn_from(ines);
    print(ines.pupil_count(), omar.classmates());
    # >>>HIDDEN
    raj = Colleague(name="Raj");
    zed = Colleague(name="Zed");
    zed.learn_from(raj);
    zed.learn_from(ines);
    omar.learn_from(raj);
    Colleague(name="Abe").learn_from(raj);
    raj ++> ines;
    print(raj.pupil_count(), omar.pupil_count(), ines.pupil_count());
    print(omar.classmates(), zed.classmates(), ines.classmates());
    print([m.name for m in [zed <-:Mentors:<-]]);
    # <<<HIDDEN
}
