node Checkpoint {
    has km: int;
    has closes: int;
}

walker Runner {
    has pace: int;
    has rested: int = 0;

    """Return the minute at which the runner reaches the given kilometre: the pace is in minutes per kilometre, and the minutes rested so far come on top."""
    def arrival(km: int) -> int {
        return km * self.pace + self.rested;
    }

    """If the runner's arrival at this checkpoint is later than the minute it closes, report "out at KM km" with this checkpoint's km and end the walk. Otherwise report the minutes to spare as a number, rest for 10 more minutes and run on to the next checkpoint."""
    can clock_in with Checkpoint entry {
        spare = here.closes - self.arrival(here.km);
        if spare < 0 {
            report f"out at {here.km} km";
            disengage;
        }
        report spare;
        self.rested += 10;
        visit [-->];
    }
}

"""Spawn a Runner with the given pace on the start and return the last thing it reported."""
def final_word(start: Checkpoint, pace: int) -> any {
    return (start spawn Runner(pace=pace)).reports[-1];
}

with entry {
    bridge = Checkpoint(km=10, closes=90);
    bridge ++> Checkpoint(km=30, closes=230);
    print("last:", final_word(bridge, 8));
    # >>>HIDDEN
    ford = Checkpoint(km=5, closes=45);
    ford ++> Checkpoint(km=20, closes=189) ++> Checkpoint(km=50, closes=400);
    for pace in [6, 8, 9, 10] {
        print("last:", final_word(ford, pace));
    }
    print(Runner(pace=7, rested=3).arrival(11));
    # <<<HIDDEN
}
