node Slope {
    has name: str;
    has grade: int;
}

walker Skier {
    has skill: int;
    has runs: set[str] = set();

    """Add this slope's name to the set of runs."""
    can carve with Slope entry {
        self.runs.add(here.name);
    }

    """Go on to the next slopes whose grade is at most the skier's skill."""
    can choose with Slope entry {
        visit [-->[?:Slope, grade <= self.skill]];
    }
}

walker Groomer {
    """Lower this slope's grade by one, but never below 1."""
    can flatten with Slope entry {
        here.grade = max(1, here.grade - 1);
    }
}

"""Return, as a sorted list, the runs of a Skier of that skill who starts at the top."""
def skiable(top: Slope, skill: int) -> list[str] {
    return sorted((top spawn Skier(skill=skill)).runs);
}

with entry {
    peak = Slope(name="Peak", grade=3);
    peak ++> Slope(name="Bowl", grade=2);
    print(skiable(peak, 2));
    # >>>HIDDEN
    peak spawn Groomer();
    print(peak.grade);
    wall = Slope(name="Wall", grade=5);
    peak ++> wall ++> Slope(name="Glade", grade=1);
    print(skiable(peak, 1), skiable(peak, 4), skiable(peak, 5));
    for _ in range(5) {
        wall spawn Groomer();
        print(wall.grade);
    }
    # <<<HIDDEN
}
