node Rider {
    has paid: bool;
}

walker Conductor {
    has fines: int = 0;

    """Report "tickets please", then visit everything the root points to."""
    can board with Root entry {
        report "tickets please";
        visit [-->];
    }

    """Leave the ability early for a rider who has paid. Anyone else adds 40 to the fines and is marked as paid."""
    can inspect with Rider entry {
        if here.paid {
            skip;
        }
        self.fines += 40;
        here.paid = True;
    }

    """Once the round is over, report the fines."""
    can alight with Root exit {
        report self.fines;
    }
}

"""Spawn a Conductor on the root and return its second report."""
def takings() -> int {
    return (root spawn Conductor()).reports[1];
}

with entry {
    root ++> [Rider(paid=True), Rider(paid=False)];
    print(takings());
    # >>>HIDDEN
    print(takings());
    root ++> [Rider(paid=False), Rider(paid=True), Rider(paid=False), Rider(paid=False)];
    print(takings());
    print((root spawn Conductor(fines=5)).reports);
    # <<<HIDDEN
}
