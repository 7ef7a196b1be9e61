node Wheel {
    has weeks: int = 0;
}

walker Ager {
    has span: int;
    has ripe: int = 0;

    """Head for each wheel that the root is connected to."""
    can descend with Root entry {
        visit [here-->[?:Wheel]];
    }

    """Age this wheel by the walker's span, then count it as ripe if it has 12 weeks or more."""
    can mature with Wheel entry {
        here.weeks += self.span;
        if here.weeks >= 12 {
            self.ripe += 1;
        }
    }
}

"""Link the given number of new wheels to the root, each with the default age."""
def press(count: int) {
    for _ in range(count) {
        root ++> Wheel();
    }
}

"""Run an Ager with this span from the root and print its ripe count in the form "3 ripe"."""
def ripen(span: int) {
    ager = root spawn Ager(span=span);
    print(ager.ripe, "ripe");
}

with entry {
    press(2);
    ripen(12);
    # >>>HIDDEN
    press(3);
    press(0);
    ripen(11);
    press(1);
    ripen(1);
    print([w.weeks for w in [root-->]]);
    # <<<HIDDEN
}
