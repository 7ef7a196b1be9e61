node Packet {
    has code: str;
}

walker Sorter {
    """Report a list of the codes of the packets under the root, as a single report."""
    can manifest with Root entry {
        report [p.code for p in [-->]];
    }

    """Report the first two characters of this packet's code."""
    can district with Packet entry {
        report here.code[:2];
    }
}

walker Checker {
    """Report whether this packet's code ends with a digit."""
    can verify with Packet entry {
        report here.code[-1].isdigit();
    }
}

"""Spawn a fresh Sorter on every packet and return the list of their first reports."""
def districts(sack: list[Packet]) -> list[str] {
    return [(p spawn Sorter()).reports[0] for p in sack];
}

with entry {
    card = Packet(code="SW9");
    root ++> card;
    root spawn Sorter();
    card spawn Checker();
    print(districts([card]));
    # >>>HIDDEN
    root ++> [Packet(code="EC1A"), Packet(code="NW10"), Packet(code="G2")];
    print((root spawn Sorter()).reports);
    print(districts([root-->]), districts([]));
    for p in [root-->] {
        print((p spawn Checker()).reports);
    }
    # <<<HIDDEN
}
