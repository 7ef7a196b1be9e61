node Day {
    has hours: int;
}

walker Tally {
    has total: int = 0;

    """Add this day's hours to the total, then visit the next days."""
    can walk_day with Day entry {
        self.total += here.hours;
        visit [-->];
    }
}

with entry {
    monday = Day(hours=3);
    monday ++> Day(hours=5);
    print((monday spawn Tally()).total);
    # >>>HIDDEN
    start = Day(hours=7);
    middle = Day(hours=0);
    start ++> middle;
    start ++> Day(hours=11);
    middle ++> Day(hours=2);
    print((start spawn Tally()).total);
    print((middle spawn Tally(total=100)).total);
    # <<<HIDDEN
}
