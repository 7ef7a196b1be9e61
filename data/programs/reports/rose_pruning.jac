node Cane {
    has tag: str;
    has buds: int;
}

walker Secateurs {
    """Go through the canes this one points to, in order. For each with no buds, report its tag and delete that node. Then visit the canes that remain attached."""
    can snip with Cane entry {
        for shoot in [-->[?buds == 0]] {
            report shoot.tag;
            del shoot;
        }
        visit [-->];
    }
}

walker Graft {
    has variety: str;

    """Connect this cane, by a plain outgoing edge, to a new cane that has 2 buds and is tagged with this cane's tag, a plus sign and the walker's variety."""
    can bind with Cane entry {
        here ++> Cane(tag=here.tag + "+" + self.variety, buds=2);
    }
}

"""Return the cane's own buds plus those of every cane that grows from it, directly or indirectly."""
def bud_total(cane: Cane) -> int {
    return cane.buds + sum([bud_total(shoot) for shoot in [cane-->]]);
}

with entry {
    stock = Cane(tag="stock", buds=1);
    stock ++> Cane(tag="dry", buds=0);
    stock spawn Graft(variety="tea");
    stock spawn Secateurs();
    print([c.tag for c in [stock-->]], bud_total(stock));
    # >>>HIDDEN
    main = Cane(tag="main", buds=5);
    side = Cane(tag="side", buds=1);
    dead = Cane(tag="dead", buds=0);
    main ++> [side, dead, Cane(tag="stub", buds=0)];
    side ++> Cane(tag="tip", buds=0);
    dead ++> Cane(tag="sucker", buds=7);
    side spawn Graft(variety="moss");
    print(bud_total(main));
    print((main spawn Secateurs()).reports);
    print(bud_total(main), [c.tag for c in [main-->]], [c.tag for c in [side-->]]);
    # <<<HIDDEN
}
