node Substation {
    has code: str;
    has live: bool = False;
}

edge Feeder {
    has km: int;
}

edge Overhead(Feeder) {}

edge Buried(Feeder) {}

walker Energise {
    """Mark this substation live, then carry on along its outgoing Feeder edges of any kind."""
    can switch_on with Substation entry {
        here.live = True;
        visit [->:Feeder:->];
    }
}

"""Return the yearly upkeep of the station's outgoing Feeder edges: 30 per km for Overhead ones and 8 per km for all other feeders."""
def upkeep(station: Substation) -> int {
    cost = 0;
    for line in [edge station ->:Feeder:->] {
        rate = 30 if isinstance(line, Overhead) else 8;
        cost += rate * line.km;
    }
    return cost;
}

"""Replace each Overhead edge that leaves the station with a Buried edge to the same substation that is 1 km longer. There is at most one edge between two substations."""
def bury(station: Substation) {
    for far_end in [station ->:Overhead:->] {
        old = [edge station ->:Overhead:-> far_end][0];
        station +>:Buried(km=old.km + 1):+> far_end;
        del old;
    }
}

with entry {
    north = Substation(code="N");
    east = Substation(code="E");
    north +>:Overhead(km=4):+> east;
    print(upkeep(north));
    bury(north);
    north spawn Energise();
    print(upkeep(north), east.live);
    # >>>HIDDEN
    others = [Substation(code=c) for c in "ABCDF"];
    east +>:Overhead(km=2):+> others[0];
    east +>:Buried(km=5):+> others[1];
    east +>:Overhead(km=7):+> others[2];
    others[1] +>:Feeder(km=3):+> others[3];
    east ++> others[4];
    print(upkeep(east), upkeep(others[1]), upkeep(others[3]));
    east spawn Energise();
    print([s.live for s in others]);
    bury(east);
    print(upkeep(east), sorted([s.code for s in [east ->:Buried:->]]), [east ->:Overhead:->]);
    # <<<HIDDEN
}
