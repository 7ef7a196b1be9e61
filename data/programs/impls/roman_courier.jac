node Waypoint {
    has miles: int;
}

node Stable(Waypoint) {
    has horses: int;
}

walker Rider {
    has fatigue: int = 0;
    has hours: float = 0.0;

    can gallop with Waypoint entry;
    can remount with Stable entry;
    def pace -> int;
}

"""Add this waypoint's miles divided by the rider's current pace, without rounding, to the hours. Only then add the miles to the fatigue, and visit the next waypoints."""
impl Rider.gallop with Waypoint entry {
    self.hours += here.miles / self.pace();
    self.fatigue += here.miles;
    visit [-->];
}

"""If this stable has a horse, take one from it and reset the fatigue to 0."""
impl Rider.remount with Stable entry {
    if here.horses > 0 {
        here.horses -= 1;
        self.fatigue = 0;
    }
}

"""Return 10 while the fatigue is under 20, and 4 otherwise."""
impl Rider.pace -> int {
    return 10 if self.fatigue < 20 else 4;
}

with entry {
    ostia = Waypoint(miles=25);
    ostia ++> Stable(miles=8, horses=2) ++> Waypoint(miles=10);
    print((ostia spawn Rider()).hours);
    # >>>HIDDEN
    capua = Stable(miles=20, horses=1);
    capua ++> Waypoint(miles=15) ++> Waypoint(miles=5);
    for _ in range(2) {
        rider = capua spawn Rider();
        print(rider.hours, rider.fatigue, capua.horses);
    }
    print([Rider(fatigue=f).pace() for f in [19, 20, 21]]);
    # <<<HIDDEN
}
