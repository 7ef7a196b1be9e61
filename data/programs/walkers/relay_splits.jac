node Leg {
    has runner: str;
    has seconds: int;
}

"""Return the seconds as minutes, a colon and two-digit seconds, so 65 gives "1:05"."""
def clock(seconds: int) -> str {
    return f"{seconds // 60}:{seconds % 60:02d}";
}

walker Baton {
    has elapsed: int = 0;

    """Add this leg's seconds to the elapsed time and print "RUNNER at TIME", with the elapsed time formatted by the clock function. Then move to the next leg; if there is none, print "finish"."""
    can hand_over with Leg entry {
        self.elapsed += here.seconds;
        print(f"{here.runner} at {clock(self.elapsed)}");
        visit [-->] else {
            print("finish");
        }
    }
}

"""Make a leg for each runner and time, in the dictionary's order, connect each leg to the following one, and return the first leg. There is always at least one runner."""
def line_up(times: dict[str, int]) -> Leg {
    legs = [Leg(runner=name, seconds=time) for (name, time) in times.items()];
    for i in range(1, len(legs)) {
        legs[i - 1] ++> legs[i];
    }
    return legs[0];
}

with entry {
    line_up({"Femke": 49, "Lieke": 52}) spawn Baton();
    # >>>HIDDEN
    line_up({"Kip": 60, "Tam": 59, "Uzo": 6, "Val": 601}) spawn Baton();
    line_up({"Solo": 9}) spawn Baton(elapsed=120);
    print(clock(0), clock(3599));
    # <<<HIDDEN
}
