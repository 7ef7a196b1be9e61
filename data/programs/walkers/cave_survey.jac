node Chamber {
    has label: str;
    has flooded: bool = False;
}

walker Caver {
    has route: list[str] = [];

    """Append this chamber's label to the route, then go on depth-first: the chambers it leads to go to the front of the queue."""
    can crawl with Chamber entry {
        self.route.append(here.label);
        visit :0: [-->];
    }
}

walker Mapper {
    """Go on to the chambers this one leads to that are not flooded. When there are none, print "dead end at LABEL" with this chamber's label."""
    can sketch with Chamber entry {
        visit [-->[?flooded == False]] else {
            print(f"dead end at {here.label}");
        }
    }
}

"""Send a new Caver from the entrance and return its route as one string, with " > " between the labels."""
def route_card(entrance: Chamber) -> str {
    caver = entrance spawn Caver();
    return " > ".join(caver.route);
}

with entry {
    mouth = Chamber(label="mouth");
    hall = Chamber(label="hall");
    mouth ++> [hall, Chamber(label="chimney")];
    hall ++> Chamber(label="sump", flooded=True);
    print(route_card(mouth));
    mouth spawn Mapper();
    # >>>HIDDEN
    pit = Chamber(label="pit");
    lake = Chamber(label="lake", flooded=True);
    rift = Chamber(label="rift");
    pit ++> [lake, rift, Chamber(label="attic")];
    lake ++> [Chamber(label="beach"), Chamber(label="grotto")];
    rift ++> Chamber(label="choke");
    print(route_card(pit));
    print(route_card(Chamber(label="nook")));
    pit spawn Mapper();
    lake spawn Mapper();
    # <<<HIDDEN
}
