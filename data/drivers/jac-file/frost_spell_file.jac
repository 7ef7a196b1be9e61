# >>>FILE id="frost_spell_file" family="walkers" source="frost_spell" instruction="Declare a node Night with the field low: int, and a walker FrostWatch with the fields run: int = 0 and longest: int = 0. Its ability read_low, on Night entry, makes run one longer if the low is below zero and otherwise resets it to zero, keeps the greatest run so far in longest, and visits the nodes this night points to. Also write a function longest_frost(first: Night) -> int that spawns a new FrostWatch on first and returns its longest."
node Night {
    has low: int;
}

walker FrostWatch {
    has run: int = 0;
    has longest: int = 0;

    can read_low with Night entry {
        self.run = self.run + 1 if here.low < 0 else 0;
        self.longest = max(self.longest, self.run);
        visit [-->];
    }
}

def longest_frost(first: Night) -> int {
    return (first spawn FrostWatch()).longest;
}
# <<<FILE
# >>>HIDDEN
with entry {
    week = [Night(low=t) for t in [2, -1, -8, -2, 0, -3, -3]];
    for (a, b) in zip(week, week[1:]) {
        a ++> b;
    }
    print([longest_frost(night) for night in week], longest_frost(Night(low=0)));
    watch = week[1] spawn FrostWatch(run=4);
    print(watch.run, watch.longest);
}
# <<<HIDDEN
