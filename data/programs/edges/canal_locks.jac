node Basin {
    has name: str;
    has callers: list[str] = [];

    """Append the visiting barge's name to this basin's callers."""
    can sign_in with Barge entry {
        self.callers.append(visitor.name);
    }
}

edge Lock {
    has width: float;
    has rise: int;

    """If the visiting barge's beam is greater than this lock's width, print "NAME is too wide" with the barge's name and stop the barge for good. Otherwise add this lock's rise to the barge's height."""
    can admit with Barge entry {
        if visitor.beam > self.width {
            print(visitor.name, "is too wide");
            disengage;
        }
        visitor.height += self.rise;
    }
}

walker Barge {
    has name: str;
    has beam: float;
    has height: int = 0;

    """Visit the basin's outgoing Lock edges themselves. If there are none, print "moored in BASIN at HEIGHT m" with the basin's name and the barge's height."""
    can sail with Basin entry {
        visit [edge ->:Lock:->] else {
            print(f"moored in {here.name} at {self.height} m");
        }
    }
}

with entry {
    low = Basin(name="Low");
    mid = Basin(name="Mid");
    low +>:Lock(width=4.5, rise=3):+> mid;
    low spawn Barge(name="Otter", beam=2.0);
    print(mid.callers);
    # >>>HIDDEN
    top = Basin(name="Top");
    mid +>:Lock(width=3.0, rise=-1):+> top;
    top ++> Basin(name="Dry");
    low spawn Barge(name="Heron", beam=3.0, height=10);
    print((low spawn Barge(name="Hippo", beam=3.5)).height);
    print((low spawn Barge(name="Whale", beam=5.0)).height);
    print(low.callers, mid.callers, top.callers);
    # <<<HIDDEN
}
