node Copse {
    has tree: str;
    has truffles: int = 0;
}

walker Pig {
    has sniffed: int = 0;

    """Count this copse as sniffed. If it has any truffles, report its tree and stop the whole walk at once; otherwise queue the copses it leads to."""
    can snuffle with Copse entry {
        self.sniffed += 1;
        if here.truffles > 0 {
            report here.tree;
            disengage;
        }
        visit [-->];
    }
}

walker Trowel {
    """Report how many truffles this copse has, then set that number to zero."""
    can unearth with Copse entry {
        report here.truffles;
        here.truffles = 0;
    }
}

"""Spawn a Pig on the gate. Return "TREE after N" using its first report and its sniffed count, or "nothing in N" if it reported nothing."""
def forage(gate: Copse) -> str {
    pig = gate spawn Pig();
    if pig.reports {
        return f"{pig.reports[0]} after {pig.sniffed}";
    }
    return f"nothing in {pig.sniffed}";
}

with entry {
    birch = Copse(tree="birch");
    oak = Copse(tree="oak", truffles=3);
    birch ++> oak;
    print(forage(birch));
    oak spawn Trowel();
    # >>>HIDDEN
    print(forage(birch));
    hazel = Copse(tree="hazel", truffles=1);
    lime = Copse(tree="lime", truffles=8);
    oak ++> [Copse(tree="pine"), hazel, lime];
    print(forage(birch));
    print((hazel spawn Trowel()).reports);
    print(forage(oak));
    print((lime spawn Trowel()).reports, (lime spawn Trowel()).reports);
    print(forage(birch));
    # <<<HIDDEN
}
