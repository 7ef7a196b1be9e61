node Stretch {
    has road: str;
    has snow: int;
}

walker Plough {
    has salt: int;
    has cleared: list[str] = [];

    can clear with Stretch entry;
    def refill(sacks: int);
    def summary -> str;
}

"""A stretch with snow costs 1 salt for every started 10 of snow. If the plough has less salt than that, the walk ends and nothing changes. Otherwise spend the salt, set the snow to 0 and append the road to the cleared list. Stretches without snow are not listed. Unless the walk has ended, visit the next stretches, whether or not this one had snow."""
impl Plough.clear with Stretch entry {
    if here.snow {
        needed = (here.snow + 9) // 10;
        if self.salt < needed {
            disengage;
        }
        self.salt -= needed;
        here.snow = 0;
        self.cleared.append(here.road);
    }
    visit [-->];
}

"""Add 4 salt for each sack."""
impl Plough.refill(sacks: int) {
    self.salt += 4 * sacks;
}

"""Return the cleared roads joined by "+", then a space and the salt left in square brackets."""
impl Plough.summary -> str {
    return "+".join(self.cleared) + f" [{self.salt}]";
}

with entry {
    start = Stretch(road="A1", snow=15);
    start ++> Stretch(road="A2", snow=5);
    plough = Plough(salt=1);
    plough.refill(1);
    print((start spawn plough).summary());
    # >>>HIDDEN
    tops = [Stretch(road=f"B{s}", snow=s) for s in [10, 0, 11, 40, 1]];
    tops[0] ++> tops[1] ++> tops[2] ++> [tops[3], tops[4]];
    print((tops[0] spawn Plough(salt=5)).summary(), [t.snow for t in tops]);
    spare = Plough(salt=-7);
    spare.refill(3);
    print(spare.summary());
    print((tops[0] spawn spare).summary());
    # <<<HIDDEN
}
