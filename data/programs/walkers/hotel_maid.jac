node Suite {
    has number: int;
    has dirty: bool = True;
}

walker Maid {
    """Visit only the dirty suites under the root; print "spotless" when there are none."""
    can begin with Root entry {
        visit [-->[?:Suite, dirty == True]] else {
            print("spotless");
        }
    }

    """Mark this suite as no longer dirty and print its number."""
    can tidy with Suite entry {
        here.dirty = False;
        print(here.number);
    }
}

walker Guest {
    """Leave this suite dirty."""
    can sleep with Suite entry {
        here.dirty = True;
    }
}

"""Spawn a Guest on the suite, and after that a Maid on the root."""
def overnight(suite: Suite) {
    suite spawn Guest();
    root spawn Maid();
}

with entry {
    top = Suite(number=7, dirty=False);
    root ++> top;
    overnight(top);
    # >>>HIDDEN
    root spawn Maid();
    side = Suite(number=12, dirty=False);
    root ++> [side, Suite(number=30), Suite(number=4, dirty=False)];
    overnight(side);
    overnight(Suite(number=99));
    print([s.dirty for s in [root-->]]);
    # <<<HIDDEN
}
