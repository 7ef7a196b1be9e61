node Stage {
    has km: int;
}

node Swim(Stage) {
    has choppy: bool = False;
}

node Ride(Stage) {
    has climbs: int = 0;
}

node Run(Stage) {}

walker Triathlete {
    has splits: list[int] = [];

    """Append this stage's time in minutes to the splits, then go on to the next stage. A swim takes 20 minutes per kilometre, or 26 if it is choppy. A ride takes 2 per kilometre plus 7 per climb. A run takes 5 per kilometre, plus one minute of fatigue for every full 30 minutes in the splits so far."""
    can race with Stage entry {
        if isinstance(here, Swim) {
            minutes = here.km * (26 if here.choppy else 20);
        } elif isinstance(here, Ride) {
            minutes = here.km * 2 + here.climbs * 7;
        } else {
            minutes = here.km * 5 + sum(self.splits) // 30;
        }
        self.splits.append(minutes);
        visit [-->];
    }

    """At the very end, report the sum of the splits."""
    can cross_line with exit {
        report sum(self.splits);
    }
}

walker Novice(Triathlete) {
    """After the stage has been timed, add 4 minutes for changing kit to the latest split."""
    can change_kit with Swim | Ride entry {
        self.splits[-1] += 4;
    }
}

with entry {
    lake = Swim(km=1);
    lake ++> Ride(km=20, climbs=1) ++> Run(km=5);
    print((lake spawn Novice()).splits);
    # >>>HIDDEN
    bay = Swim(km=4, choppy=True);
    bay ++> Ride(km=180, climbs=3) ++> Run(km=42) ++> Swim(km=2) ++> Run(km=1);
    for athlete in [Triathlete(), Novice(), Triathlete(splits=[450])] {
        bay spawn athlete;
        print(athlete.splits, athlete.reports);
    }
    Run(km=3) spawn Novice();
    # <<<HIDDEN
}
