node Flat {
    has units: int;
    has away: bool = False;
}

walker Clerk {
    has quota: int;

    """Report how many nodes the root points to, and visit them."""
    can ring with Root entry {
        report len([-->]);
        visit [-->];
    }

    """Skip a flat whose tenant is away. For the others, report the units and lower the quota by one."""
    can read_dial with Flat entry {
        if here.away {
            skip;
        }
        report here.units;
        self.quota -= 1;
    }

    """Disengage once the quota is zero or less."""
    can knock_off with Flat entry {
        if self.quota <= 0 {
            disengage;
        }
    }
}

"""Spawn a Clerk with the quota on the root, then print each of its reports on its own line after "* "."""
def print_sheet(quota: int) {
    for line in (root spawn Clerk(quota=quota)).reports {
        print("*", line);
    }
}

with entry {
    root ++> [Flat(units=120), Flat(units=85)];
    print_sheet(1);
    # >>>HIDDEN
    root ++> [Flat(units=40, away=True), Flat(units=310), Flat(units=9)];
    print_sheet(3);
    print_sheet(0);
    print((root spawn Clerk(quota=9)).quota);
    # <<<HIDDEN
}
