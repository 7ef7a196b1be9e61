node Chilli {
    has heat: int;
    has jars: int = 1;
}

edge Milder {}

edge Hotter {}

walker Shelve {
    has heat: int;

    """Insert the walker's heat into this search tree. On a chilli of equal heat, add one to its jars. For a lower heat follow the Milder edge, and for a higher heat the Hotter edge; where that edge is missing, attach a new chilli of the walker's heat by an outgoing edge of that type, without visiting it."""
    can place with Chilli entry {
        if self.heat < here.heat {
            visit [->:Milder:->] else {
                here +>:Milder:+> Chilli(heat=self.heat);
            }
        } elif self.heat > here.heat {
            visit [->:Hotter:->] else {
                here +>:Hotter:+> Chilli(heat=self.heat);
            }
        } else {
            here.jars += 1;
        }
    }
}

walker Mildest {
    """Follow the Milder edge. If this chilli has none, print "mildest: HEAT xJARS" with its heat and jars, as in "mildest: 40 x2"."""
    can cool_down with Chilli entry {
        visit [->:Milder:->] else {
            print(f"mildest: {here.heat} x{here.jars}");
        }
    }
}

walker Stocktake {
    has rows: list[tuple[int, int]] = [];

    """Append a tuple of this chilli's heat and jars to the rows, then queue its milder neighbour followed by its hotter one."""
    can note with Chilli entry {
        self.rows.append((here.heat, here.jars));
        visit [*[->:Milder:->], *[->:Hotter:->]];
    }
}

with entry {
    rack = Chilli(heat=50);
    for heat in [80, 20] {
        rack spawn Shelve(heat=heat);
    }
    rack spawn Mildest();
    print((rack spawn Stocktake()).rows);
    # >>>HIDDEN
    for heat in [95, 30, 5, 50, 5, 60, 5, 80, 25] {
        rack spawn Shelve(heat=heat);
    }
    rack spawn Mildest();
    [rack->:Hotter:->][0] spawn Mildest();
    print((rack spawn Stocktake()).rows);
    # <<<HIDDEN
}
