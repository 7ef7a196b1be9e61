node Seedling {
    has cm: int;
    has vigour: int;
}

"""Return the positions in centimetres of the given seedling and of all that follow it along the row, as a list."""
def row_plan(first: Seedling) -> list[int] {
    return [first.cm] + [cm for later in [first-->] for cm in row_plan(later)];
}

walker Thinner {
    has gap: int;

    """The row is a chain in order of position; do nothing at its last seedling. If the next seedling stands at least the gap further on, move to it. Otherwise pull the next one: report its position, add half its vigour (rounded down) to this seedling's, connect this seedling to whatever followed the pulled one, delete the pulled node, and visit this same seedling again."""
    can thin with Seedling entry {
        for neighbour in [-->] {
            if neighbour.cm - here.cm >= self.gap {
                visit neighbour;
            } else {
                report neighbour.cm;
                here.vigour += neighbour.vigour // 2;
                here ++> [neighbour-->];
                del neighbour;
                visit here;
            }
        }
    }
}

walker Sower {
    has spacing: int;

    """Walk on to the next seedling. At the end of the row, where there is none, connect this seedling to a new one of vigour 1 that stands the spacing further on than this one, and do not visit it."""
    can extend_row with Seedling entry {
        visit [-->] else {
            here ++> Seedling(cm=here.cm + self.spacing, vigour=1);
        }
    }
}

with entry {
    carrot = Seedling(cm=0, vigour=5);
    carrot ++> Seedling(cm=2, vigour=4);
    carrot spawn Sower(spacing=7);
    carrot spawn Thinner(gap=5);
    print(row_plan(carrot), carrot.vigour);
    # >>>HIDDEN
    beet = Seedling(cm=10, vigour=2);
    beet ++> Seedling(cm=11, vigour=9) ++> Seedling(cm=13, vigour=7) ++> Seedling(cm=14, vigour=3);
    for spacing in [6, 1] {
        beet spawn Sower(spacing=spacing);
    }
    print(row_plan(beet));
    print((beet spawn Thinner(gap=4)).reports);
    print(row_plan(beet), beet.vigour, [s.vigour for s in [beet--> -->]]);
    print(row_plan(Seedling(cm=3, vigour=0)));
    # <<<HIDDEN
}
