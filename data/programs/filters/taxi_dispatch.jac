node Rank {
    has name: str;
}

node Cab {
    has plate: str;
    has seats: int;
    has hired: bool = False;
}

edge Street {
    has closed: bool = False;
}

walker Hail {
    has party: int;
    has tried: list[str] = [];

    """Ignore a rank whose name is already in the tried list; otherwise append the name. If the rank points to cabs that are not hired and have a seat for everyone in the party, hire the one with the fewest seats, the first on a tie, print "PLATE from RANK" with the cab's plate and this rank's name, and end the walk. If not, go on along the outgoing Street edges that are not closed."""
    can search with Rank entry {
        if here.name in self.tried {
            skip;
        }
        self.tried.append(here.name);
        cabs = [-->[?:Cab, hired == False, seats >= self.party]];
        if cabs {
            cab = min(cabs, key=lambda (c: Cab) -> int { return c.seats; });
            cab.hired = True;
            print(f"{cab.plate} from {here.name}");
            disengage;
        }
        visit [->:Street:closed == False:->];
    }
}

"""Mark all cabs that the rank points to as not hired."""
def release(rank: Rank) {
    [rank -->[?:Cab]](=hired=False);
}

"""Return the total seats of the cabs at the ranks one outgoing Street edge away from this rank, closed or not, hired or not."""
def seats_nearby(rank: Rank) -> int {
    seats = 0;
    for cab in [rank ->:Street:-> -->[?:Cab]] {
        seats += cab.seats;
    }
    return seats;
}

with entry {
    station = Rank(name="Station");
    opera = Rank(name="Opera");
    station +>:Street:+> opera ++> Cab(plate="T1", seats=4, hired=True);
    release(opera);
    station spawn Hail(party=2);
    print(seats_nearby(station));
    # >>>HIDDEN
    docks = Rank(name="Docks");
    park = Rank(name="Park");
    station +>:Street(closed=True):+> docks ++> Cab(plate="T2", seats=8);
    station +>:Street:+> park ++> Cab(plate="T3", seats=7);
    opera +>:Street:+> station;
    opera ++> [Cab(plate="T4", seats=6), Cab(plate="T5", seats=5), Cab(plate="T6", seats=5)];
    for n in [5, 1, 7, 8, 3] {
        print((station spawn Hail(party=n)).tried);
    }
    release(opera);
    print([c.hired for c in [station --> -->[?:Cab]]], seats_nearby(station), seats_nearby(opera));
    # <<<HIDDEN
}
