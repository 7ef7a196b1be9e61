node Airport {
    has code: str;
}

edge Flight {
    has leaves: int;
    has hours: int;

    """Return the hour of the day at which this flight lands: the hour it leaves plus its hours, wrapped round a 24-hour clock."""
    def lands -> int {
        return (self.leaves + self.hours) % 24;
    }
}

"""Print one line per Flight edge that comes into the airport, ordered by landing hour, as the two-digit landing hour, ":00 after ", the flight's hours and "h". Flights that land in the same hour come shortest first."""
def arrivals(airport: Airport) {
    board = [(f.lands(), f.hours) for f in [edge airport <-:Flight:<-]];
    for (hour, length) in sorted(board) {
        print(f"{hour:02d}:00 after {length}h");
    }
}

"""Delete the airport's outgoing Flight edges that leave at hour 23 or before hour 6, and return how many were deleted."""
def curfew(airport: Airport) -> int {
    banned = [f for f in [edge airport ->:Flight:->] if f.leaves == 23 or f.leaves < 6];
    for flight in banned {
        del flight;
    }
    return len(banned);
}

with entry {
    osl = Airport(code="OSL");
    lis = Airport(code="LIS");
    osl +>:Flight(leaves=9, hours=4):+> lis;
    osl +>:Flight(leaves=23, hours=5):+> lis;
    arrivals(lis);
    print(curfew(osl));
    # >>>HIDDEN
    doh = Airport(code="DOH");
    for (h, n) in [(22, 8), (5, 7), (6, 7), (0, 6), (23, 1)] {
        doh +>:Flight(leaves=h, hours=n):+> lis;
    }
    lis +>:Flight(leaves=2, hours=3):+> doh;
    arrivals(lis);
    print(curfew(doh), curfew(osl));
    arrivals(lis);
    arrivals(doh);
    print(Flight(leaves=20, hours=30).lands());
    # <<<HIDDEN
}
