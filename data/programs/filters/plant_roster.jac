node Skill {
    has name: str;
}

node Operator {
    has name: str;
    has shifts: int = 0;
    has away: bool = False;
}

edge Certified {
    has level: int;
}

"""Return the operators who are not away and have a Certified edge into the skill with at least the needed level, in connection order."""
def qualified(skill: Skill, needed: int) -> list[Operator] {
    return [skill <-:Certified:level >= needed:<-[?away == False]];
}

"""Staff one shift. Each post is a skill with a needed level, and post skills have different names. Fill the posts in order of fewest qualified operators, as counted before anyone is assigned, ties in list order. A post goes to a qualified operator who has no post in this shift yet and fewer than 5 shifts: the one with the fewest shifts, ties by name. That operator's shifts go up by 1, and "SKILL: OPERATOR" is printed with their names. Return the skill names of the posts that stay open, sorted."""
def staff(posts: list[tuple[Skill, int]]) -> list[str] {
    order = sorted(
        posts,
        key=lambda (post: tuple) -> int { return len(qualified(post[0], post[1])); }
    );
    busy: list[str] = [];
    unfilled: list[str] = [];
    for (skill, needed) in order {
        free = qualified(skill, needed)[?shifts < 5, name not in busy];
        if free {
            chosen = min(
                free,
                key=lambda (o: Operator) -> tuple { return (o.shifts, o.name); }
            );
            chosen.shifts += 1;
            busy.append(chosen.name);
            print(f"{skill.name}: {chosen.name}");
        } else {
            unfilled.append(skill.name);
        }
    }
    return sorted(unfilled);
}

with entry {
    kiln = Skill(name="kiln");
    ola = Operator(name="Ola");
    ola +>:Certified(level=2):+> kiln;
    print(len(qualified(kiln, 1)), staff([(kiln, 1)]));
    # >>>HIDDEN
    crane = Skill(name="crane");
    mixer = Skill(name="mixer");
    rui = Operator(name="Rui", shifts=4);
    ivo = Operator(name="Ivo", shifts=1);
    ivo +>:Certified(level=1):+> [kiln, mixer];
    rui +>:Certified(level=3):+> [kiln, mixer];
    ola +>:Certified(level=3):+> crane;
    Operator(name="Abi", away=True) +>:Certified(level=3):+> [crane, kiln];
    print([o.name for o in qualified(kiln, 2)], [o.name for o in qualified(crane, 4)]);
    print(staff([(kiln, 1)]), staff([]));
    print(staff([(kiln, 1), (mixer, 1), (crane, 3)]));
    print(staff([(mixer, 2), (kiln, 2), (crane, 1)]));
    print(ola.shifts, rui.shifts, ivo.shifts);
    # <<<HIDDEN
}
