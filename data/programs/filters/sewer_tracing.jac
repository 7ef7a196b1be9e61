node Manhole {
    has ref: str;
    has ppm: int;
}

node Outlet {
    has owner: str;
    has permit: bool = False;
}

walker Tracer {
    has limit: int;
    has suspects: list[str] = [];

    """Go upstream: visit the manholes that point to this one and whose ppm is over the limit. If there are none, print "source near", a space and this manhole's ref, and instead visit the outlets without a permit that point to it."""
    can sample with Manhole entry {
        visit [<--[?:Manhole, ppm > self.limit]] else {
            print("source near", here.ref);
            visit [<--[?:Outlet, permit == False]];
        }
    }

    """Put this outlet's owner, in upper case, at the front of the suspects."""
    can accuse with Outlet entry {
        self.suspects.insert(0, here.owner.upper());
    }
}

"""Halve, rounding down, the ppm of every manhole exactly two edges downstream of this one, following outgoing edges."""
def dilute(manhole: Manhole) {
    for lower in [manhole --> -->] {
        lower.ppm //= 2;
    }
}

with entry {
    outfall = Manhole(ref="M1", ppm=41);
    bend = Manhole(ref="M2", ppm=60);
    head = Manhole(ref="M3", ppm=90);
    Outlet(owner="tannery") ++> head ++> bend ++> outfall;
    dilute(head);
    print(outfall.ppm, (outfall spawn Tracer(limit=50)).suspects);
    # >>>HIDDEN
    spur = Manhole(ref="M4", ppm=70);
    spur ++> bend;
    [Outlet(owner="dairy", permit=True), Outlet(owner="garage"), Outlet(owner="dyer")] ++> spur;
    Outlet(owner="cafe") ++> bend;
    for level in [55, 70, 60] {
        print((outfall spawn Tracer(limit=level)).suspects);
    }
    print((bend spawn Tracer(limit=90)).suspects);
    weir = Manhole(ref="M5", ppm=15);
    bend ++> weir;
    dilute(spur);
    dilute(bend);
    print([m.ppm for m in [spur, bend, outfall, weir]]);
    # <<<HIDDEN
}
