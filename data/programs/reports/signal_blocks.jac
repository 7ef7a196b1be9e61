node Track {
    has miles: int;
}

node Signal {}

walker Express {
    has run: int = 0;

    """Add this track's miles to the run, report the run so far and visit whatever comes next."""
    can cover with Track entry {
        self.run += here.miles;
        report self.run;
        visit [-->];
    }

    """Report "red" and halt the walker for good."""
    can brake with Signal entry {
        report "red";
        disengage;
    }
}

"""Tell whether the last report of an Express spawned on the track is "red"."""
def held(track: Track) -> bool {
    return (track spawn Express()).reports[-1] == "red";
}

"""Return all the reports of an Express spawned on the track except the first."""
def later_log(track: Track) -> list {
    train = track spawn Express();
    return train.reports[1:];
}

with entry {
    line = Track(miles=6);
    line ++> Signal();
    print(held(line), later_log(line));
    # >>>HIDDEN
    spur = Track(miles=2);
    spur ++> Track(miles=9) ++> Track(miles=4);
    print(held(spur), later_log(spur));
    line ++> spur;
    print(held(line), later_log(line), later_log(Track(miles=1)));
    branch = Track(miles=3);
    branch ++> line;
    print(held(branch));
    # <<<HIDDEN
}
