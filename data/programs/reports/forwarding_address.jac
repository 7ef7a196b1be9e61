node Address {
    has town: str;
}

walker Redirect {
    """Follow the outgoing edges. At an address that has none, report its town."""
    can chase with Address entry {
        visit [-->] else {
            report here.town;
        }
    }
}

walker History {
    """Report "via TOWN" with this address's town, then visit the addresses that point to it."""
    can trace with Address entry {
        report f"via {here.town}";
        visit [<--];
    }
}

"""Tell whether the town is among the reports of a Redirect spawned on the old address."""
def ends_in(old: Address, town: str) -> bool {
    return town in (old spawn Redirect()).reports;
}

"""Spawn a History on the address and return its reports joined with ", "."""
def trail(home: Address) -> str {
    return ", ".join((home spawn History()).reports);
}

with entry {
    york = Address(town="York");
    york ++> Address(town="Bath");
    print(ends_in(york, "Bath"), trail(york));
    # >>>HIDDEN
    hull = Address(town="Hull");
    Address(town="Ely") ++> hull ++> york;
    hull ++> Address(town="Rye");
    print(ends_in(hull, "York"), ends_in(hull, "Rye"), ends_in(york, "Hull"));
    print(trail(york));
    print(trail(hull));
    # <<<HIDDEN
}
