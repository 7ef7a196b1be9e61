node Bar {
    has cm: int;
}

walker Vaulter {
    has reach: int;

    """Give up the whole walk if this bar is higher than the vaulter's reach."""
    can run_up with Bar entry {
        if here.cm > self.reach {
            disengage;
        }
    }

    """Report this bar's height, lose 5 of reach and move to the bars it points to."""
    can clear with Bar entry {
        report here.cm;
        self.reach -= 5;
        visit [-->];
    }
}

"""Return the greatest report of a Vaulter with that reach spawned on the bar, or 0 if there are no reports."""
def best(bar: Bar, reach: int) -> int {
    return max((bar spawn Vaulter(reach=reach)).reports, default=0);
}

"""Spawn the given vaulter on the bar and tell whether it ends up with no reports."""
def no_mark(athlete: Vaulter, bar: Bar) -> bool {
    return not (bar spawn athlete).reports;
}

with entry {
    low = Bar(cm=400);
    low ++> Bar(cm=430);
    print(best(low, 450), no_mark(Vaulter(reach=380), low));
    # >>>HIDDEN
    print(best(low, 399), best(low, 400), best(low, 434), best(low, 435));
    print(no_mark(Vaulter(reach=400), low), no_mark(Vaulter(reach=90), Bar(cm=91)));
    print((low spawn Vaulter(reach=500)).reach);
    # <<<HIDDEN
}
