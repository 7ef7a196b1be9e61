node Junction {
    has label: str;
}

edge Pipe {
    has litres: int;
}

"""Return the total litres of the Pipe edges that come into the junction."""
def inflow(junction: Junction) -> int {
    return sum([pipe.litres for pipe in [edge junction <-:Pipe:<-]]);
}

"""Compare the litres that the junction receives with the litres of its outgoing Pipe edges. Return "balanced" when they are equal, "loses N" when N more litres come in than go out, and "short N" when N more go out than come in."""
def audit(junction: Junction) -> str {
    gap = inflow(junction);
    for outlet in [edge junction ->:Pipe:->] {
        gap -= outlet.litres;
    }
    if gap > 0 {
        return f"loses {gap}";
    }
    return f"short {-gap}" if gap else "balanced";
}

"""Delete every Pipe edge that leaves the junction. Its other edges stay."""
def shut_off(junction: Junction) {
    for main in [edge junction ->:Pipe:->] {
        del main;
    }
}

with entry {
    tower = Junction(label="tower");
    cross = Junction(label="cross");
    tower +>:Pipe(litres=90):+> cross;
    cross +>:Pipe(litres=70):+> Junction(label="school");
    print(inflow(cross), audit(cross));
    shut_off(tower);
    print(inflow(cross));
    # >>>HIDDEN
    print(audit(cross), audit(tower));
    well = Junction(label="well");
    well +>:Pipe(litres=40):+> cross;
    tower +>:Pipe(litres=31):+> cross;
    print(inflow(cross), audit(cross), audit(well));
    cross +>:Pipe(litres=1):+> Junction(label="tap");
    cross ++> Junction(label="gauge");
    print(audit(cross));
    cross +>:Pipe(litres=1):+> Junction(label="drip");
    print(audit(cross));
    shut_off(cross);
    print([j.label for j in [cross -->]], inflow(cross), audit(cross));
    # <<<HIDDEN
}
