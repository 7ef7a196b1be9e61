node Donor {
    has group: str;
    has age: int;

    """Add this donor's group to the visiting van's set of groups."""
    can register with Van entry {
        visitor.groups.add(self.group);
    }

    """Give the visiting van 450 more ml if this donor is aged 17 to 65, both included."""
    can donate with Van entry {
        if 17 <= self.age <= 65 {
            visitor.ml += 450;
        }
    }
}

walker Van {
    has groups: set[str] = set();
    has ml: int = 0;

    """Call on each node that the root leads to."""
    can park with Root entry {
        visit [-->];
    }

    """Print "N groups, M ml" with the number of groups and the ml collected."""
    can close with Root exit {
        print(f"{len(self.groups)} groups, {self.ml} ml");
    }
}

with entry {
    root ++> [Donor("A", 30), Donor("O", 70)];
    root spawn Van();
    # >>>HIDDEN
    for (g, a) in [("A", 16), ("B", 17), ("AB", 65), ("O", 66)] {
        root ++> Donor(g, a);
        print(sorted((root spawn Van(ml=a)).groups));
    }
    # <<<HIDDEN
}
