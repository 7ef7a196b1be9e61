node Bay {
    has number: int;
    has free: bool = True;
}

walker Driver {
    """If this bay is free, mark it as not free, report its number and stop the walk."""
    can park with Bay entry {
        if here.free {
            here.free = False;
            report here.number;
            disengage;
        }
    }

    """Drive on to the bays this one points to; with none left, report -1."""
    can roll with Bay entry {
        visit [-->] else {
            report -1;
        }
    }
}

walker Warden {
    """Report a tuple of this bay's number and whether it is free."""
    can check with Bay entry {
        report (here.number, here.free);
    }
}

"""Send a Driver in at the gate and return its first report."""
def arrive(gate: Bay) -> int {
    driver = gate spawn Driver();
    return driver.reports[0];
}

with entry {
    near = Bay(number=1, free=False);
    near ++> Bay(number=2);
    print(arrive(near));
    # >>>HIDDEN
    near spawn Warden();
    print(arrive(near));
    far = Bay(number=8);
    far ++> Bay(number=9) ++> near;
    print((far spawn Warden()).reports);
    print(arrive(far), arrive(far), arrive(far));
    far spawn Warden();
    # <<<HIDDEN
}
