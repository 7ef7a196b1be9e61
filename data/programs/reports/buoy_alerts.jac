node Harbour {}

node Buoy {
    has code: str;
    has swell: int;
    has online: bool = True;
}

walker Bulletin {
    has limit: int = 4;

    """Visit the buoys this harbour points to that are online. If there are none, report "no data"."""
    can poll with Harbour entry {
        visit [-->[?:Buoy, online == True]] else {
            report "no data";
        }
    }

    """When this buoy's swell exceeds the limit, report a dictionary with the key "buoy" for its code and then the key "over" for the size of the excess."""
    can warn with Buoy entry {
        if here.swell > self.limit {
            report {"buoy": here.code, "over": here.swell - self.limit};
        }
    }
}

walker Blackout {
    """Set every buoy this harbour points to offline, and then report how many buoys it points to."""
    can cut_power with Harbour entry {
        [-->[?:Buoy]](=online=False);
        report len([-->[?:Buoy]]);
    }
}

with entry {
    cork = Harbour();
    cork ++> [Buoy(code="M3", swell=7), Buoy(code="M5", swell=2)];
    cork spawn Bulletin();
    cork spawn Blackout();
    # >>>HIDDEN
    print((cork spawn Bulletin()).reports);
    brest = Harbour();
    brest ++> [Buoy(code="K1", swell=5), Buoy(code="K2", swell=6), Buoy(code="K4", swell=12, online=False), Buoy(code="K7", swell=9)];
    print((brest spawn Bulletin(limit=5)).reports);
    print((brest spawn Blackout()).reports);
    brest spawn Bulletin(limit=0);
    Harbour() spawn Blackout();
    # <<<HIDDEN
}
