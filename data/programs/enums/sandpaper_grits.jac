enum Grit { COARSE = 60, MEDIUM = 120, FINE = 240 }

obj Plank {
    has finish: Grit = Grit.COARSE;

    """Make the grit the plank's finish, but only if its value is higher than that of the present finish."""
    def sand(grit: Grit) {
        if grit.value > self.finish.value {
            self.finish = grit;
        }
    }

    """Return whether the plank's finish is fine."""
    def smooth -> bool {
        return self.finish is Grit.FINE;
    }
}

"""Return the grit's position among all the grits, counting from 1."""
def stage(grit: Grit) -> int {
    return list(Grit).index(grit) + 1;
}

"""Return the values of the sheets, highest first."""
def numbers(sheets: list[Grit]) -> list[int] {
    return sorted([g.value for g in sheets], reverse=True);
}

with entry {
    oak = Plank();
    oak.sand(Grit.MEDIUM);
    print(oak.smooth(), stage(oak.finish), numbers([Grit.COARSE, Grit.FINE]));
    # >>>HIDDEN
    elm = Plank();
    used = [Grit.COARSE, Grit.MEDIUM, Grit.COARSE, Grit.FINE, Grit.MEDIUM];
    for g in used {
        elm.sand(g);
        print(elm.finish.name, elm.smooth(), stage(g));
    }
    print(numbers(used), numbers([]));
    # <<<HIDDEN
}
