node Vial {
    has lot: str;
    has expiry: int;
    has doses: int;
}

walker Draw {
    has today: int;
    has needed: int;

    can open_door with Root entry {
        visit [-->];
    }

    """Pass over a vial that is empty or whose expiry is before today. From any other take as many doses as are needed, or all it has if that is fewer, lowering both its doses and the need, and report a tuple of its lot and the number taken. Stop the whole walk once nothing more is needed."""
    can take_doses with Vial entry {
        if here.doses == 0 or here.expiry < self.today {
            skip;
        }
        taken = min(here.doses, self.needed);
        here.doses -= taken;
        self.needed -= taken;
        report (here.lot, taken);
        if self.needed == 0 {
            disengage;
        }
    }
}

walker Discard {
    has today: int;

    """Visit just those vials under the root whose expiry is earlier than today."""
    can find_stale with Root entry {
        visit [-->[?:Vial, expiry < self.today]];
    }

    """Report "binned LOT" for this vial and delete it from the graph."""
    can bin_it with Vial entry {
        report "binned " + here.lot;
        del here;
    }
}

with entry {
    root ++> [Vial(lot="A1", expiry=3, doses=6), Vial(lot="B2", expiry=20, doses=5)];
    root spawn Draw(today=5, needed=2);
    root spawn Discard(today=5);
    # >>>HIDDEN
    root ++> [Vial(lot="C3", expiry=9, doses=1), Vial(lot="D4", expiry=10, doses=4), Vial(lot="E5", expiry=30, doses=9)];
    print((root spawn Draw(today=10, needed=4)).reports);
    print((root spawn Draw(today=9, needed=2)).needed);
    print((root spawn Draw(today=10, needed=40)).needed);
    print((root spawn Discard(today=20)).reports);
    print([(v.lot, v.doses) for v in [root-->]]);
    # <<<HIDDEN
}
