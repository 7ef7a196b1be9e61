node Night {
    has low: int;
}

walker FrostWatch {
    has run: int = 0;
    has longest: int = 0;

    """A night whose low is below zero makes the current run one longer; any other night resets the run to zero. Keep the greatest run so far in longest, and move on to the next night."""
    can read_low with Night entry {
        self.run = self.run + 1 if here.low < 0 else 0;
        self.longest = max(self.longest, self.run);
        visit [-->];
    }
}

walker Cloche {
    has warmth: int;

    """Raise this night's low by the walker's warmth and continue with the following night."""
    can shelter with Night entry {
        here.low += self.warmth;
        visit [-->];
    }
}

"""Spawn a Cloche with the given warmth on the first night, then a FrostWatch, and return the watch's longest run."""
def spell_under_cover(first: Night, warmth: int) -> int {
    first spawn Cloche(warmth=warmth);
    return (first spawn FrostWatch()).longest;
}

with entry {
    monday = Night(low=-5);
    monday ++> Night(low=-4) ++> Night(low=-1);
    print(spell_under_cover(monday, 2));
    # >>>HIDDEN
    nights = [Night(low=t) for t in [-1, -6, -3, -2, 0, -4, -9, 5, -1]];
    for (a, b) in zip(nights, nights[1:]) {
        a ++> b;
    }
    watch = nights[0] spawn FrostWatch();
    print(watch.run, watch.longest);
    for extra in [1, 2, 20] {
        print(spell_under_cover(nights[0], extra), [n.low for n in nights]);
    }
    # <<<HIDDEN
}
