node Holding {
    has name: str;
    has infected: bool = False;
}

edge Trade {}

walker Standstill {
    """Delete every Trade edge that leaves or enters this holding, and report how many were deleted. Other edges stay."""
    can seal with Holding entry {
        links = [edge ->:Trade:->] + [edge <-:Trade:<-];
        for link in links {
            del link;
        }
        report len(links);
    }
}

walker Swab {
    """Mark this holding as infected, then report the list of the names of the holdings it has outgoing Trade edges to."""
    can confirm with Holding entry {
        here.infected = True;
        report [buyer.name for buyer in [->:Trade:->]];
    }
}

"""Spawn a Standstill on each of the holdings that is infected, in order, and return the sum of the numbers they report."""
def lock_down(holdings: list[Holding]) -> int {
    cut = 0;
    for holding in holdings[?infected == True] {
        cut += (holding spawn Standstill()).reports[0];
    }
    return cut;
}

with entry {
    hill = Holding(name="Hill");
    dale = Holding(name="Dale");
    hill +>:Trade:+> dale;
    hill spawn Swab();
    print("cut", lock_down([hill, dale]));
    # >>>HIDDEN
    (moor, fen, lea, holt) = [Holding(name=n) for n in ["Moor", "Fen", "Lea", "Holt"]];
    moor +>:Trade:+> [fen, lea];
    fen +>:Trade:+> lea;
    holt +>:Trade:+> [moor, lea];
    moor ++> holt;
    moor spawn Swab();
    fen spawn Swab();
    print("cut", lock_down([lea, holt]));
    print("cut", lock_down([moor, fen, lea, holt]));
    for farm in [moor, fen, holt] {
        print(farm.infected, [other.name for other in [farm-->]]);
    }
    # <<<HIDDEN
}
