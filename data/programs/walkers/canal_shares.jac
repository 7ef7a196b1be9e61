node Sluice {
    has name: str;
    has water: int = 0;
    has seepage: int = 0;
}

edge Canal {
    has width: int;
}

walker Bailiff {
    has lost: int = 0;

    """First the sluice loses its seepage, or all its water if it holds less, and the amount goes onto the lost total. A sluice with no outgoing canals then keeps its water and prints "NAME keeps N" with its name and that water. Any other sluice passes all its water on: each canal's target gets a share proportional to the canal's width, rounded down, and whatever is left over goes to the target of the widest canal (the first attached on a tie). The walker then visits those targets that hold any water, in the order attached."""
    can distribute with Sluice entry {
        seeped = min(here.seepage, here.water);
        here.water -= seeped;
        self.lost += seeped;
        widths = [c.width for c in [edge ->:Canal:->]];
        targets = [->:Canal:->];
        if not targets {
            print(f"{here.name} keeps {here.water}");
            skip;
        }
        supply = here.water;
        for (target, width) in zip(targets, widths) {
            share = supply * width // sum(widths);
            target.water += share;
            here.water -= share;
        }
        widest = targets[widths.index(max(widths))];
        widest.water += here.water;
        here.water = 0;
        visit [->:Canal:->[?water > 0]];
    }
}

"""Connect the upper sluice to the lower one by a Canal edge of the given width."""
def dig(upper: Sluice, lower: Sluice, width: int) {
    upper +>:Canal(width=width):+> lower;
}

"""Add the litres to the head sluice's water, spawn a new Bailiff there and return the amount it counted as lost."""
def release(head: Sluice, litres: int) -> int {
    head.water += litres;
    return (head spawn Bailiff()).lost;
}

with entry {
    dam = Sluice(name="dam", seepage=4);
    dig(dam, Sluice(name="rice"), 3);
    dig(dam, Sluice(name="beans"), 1);
    print(release(dam, 50));
    # >>>HIDDEN
    weir = Sluice(name="weir", water=3, seepage=1);
    fork = Sluice(name="fork", seepage=2);
    dig(weir, Sluice(name="melon", seepage=50), 2);
    dig(weir, fork, 5);
    dig(weir, Sluice(name="cotton", water=7), 5);
    dig(fork, Sluice(name="figs"), 1);
    dig(fork, Sluice(name="dates"), 30);
    print(release(weir, 39), weir.water, fork.water);
    print(release(weir, 0));
    print(release(fork, 33), release(dam, 9));
    # <<<HIDDEN
}
