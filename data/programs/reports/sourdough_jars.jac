node Starter {
    has label: str;
    has grams: int;
}

walker Divide {
    has capacity: int;

    """A starter that weighs no more than the capacity is reported as "LABEL:GRAMS". A heavier one is emptied, down to 0 grams, into two new starters that it points to: the first takes its label plus "a" and half the weight rounded down, the second its label plus "b" and the rest. The walker then visits the two."""
    can portion with Starter entry {
        if here.grams <= self.capacity {
            report f"{here.label}:{here.grams}";
            skip;
        }
        half = here.grams // 2;
        here ++> Starter(label=here.label + "a", grams=half);
        here ++> Starter(label=here.label + "b", grams=here.grams - half);
        here.grams = 0;
        visit [-->];
    }
}

walker Refresh {
    """Triple this starter's weight, then continue to the starters attached to it."""
    can add_flour with Starter entry {
        here.grams *= 3;
        visit [-->];
    }
}

"""Spawn a Divide walker with the given capacity on the starter and return its reports joined by single spaces."""
def jar_up(mother: Starter, capacity: int) -> str {
    return " ".join((mother spawn Divide(capacity=capacity)).reports);
}

with entry {
    rye = Starter(label="R", grams=50);
    rye spawn Refresh();
    print(jar_up(rye, 100));
    # >>>HIDDEN
    spelt = Starter(label="S", grams=121);
    print(jar_up(spelt, 60));
    spelt spawn Refresh();
    print(spelt.grams, [s.grams for s in [spelt-->]], [s.grams for s in [spelt--> -->]]);
    print(jar_up(Starter(label="W", grams=9), 9));
    # <<<HIDDEN
}
