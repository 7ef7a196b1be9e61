node Stop {
    has name: str;
}

edge Track {
    has minutes: int;
}

"""Connect the origin to the target with a Track edge that takes the given minutes."""
def lay(origin: Stop, target: Stop, minutes: int) {
    origin +>:Track(minutes=minutes):+> target;
}

"""Return the names of the stops that this stop's outgoing Track edges lead to, in connection order."""
def next_stops(stop: Stop) -> list[str] {
    return [s.name for s in [stop ->:Track:->]];
}

walker Ride {
    has clock: int = 0;

    """Print the stop's name, the word "at" and the clock, separated by spaces. Then add the minutes of the stop's outgoing Track edge (there is at most one) to the clock and ride on along it. Other edges are ignored."""
    can call_at with Stop entry {
        print(f"{here.name} at {self.clock}");
        for track in [edge here ->:Track:->] {
            self.clock += track.minutes;
        }
        visit [->:Track:->];
    }
}

with entry {
    depot = Stop(name="Depot");
    market = Stop(name="Market");
    lay(depot, market, 4);
    print(next_stops(depot));
    depot spawn Ride();
    # >>>HIDDEN
    zoo = Stop(name="Zoo");
    lay(market, zoo, 7);
    market ++> Stop(name="Shed");
    print(next_stops(market), next_stops(zoo));
    print((depot spawn Ride(clock=30)).clock);
    fork = Stop(name="Fork");
    lay(fork, zoo, 2);
    lay(fork, depot, 9);
    print(next_stops(fork), [t.minutes for t in [edge fork -->]]);
    # <<<HIDDEN
}
