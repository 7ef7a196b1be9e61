obj Booth {
    has live: bool = False;
    has takes: int = 0;

    """Raise a runtime error with the message "booth busy" if the booth is already live. Otherwise make it live."""
    def open_mic {
        if self.live {
            raise RuntimeError("booth busy");
        }
        self.live = True;
    }

    """Set live to false and add one to the takes."""
    def close_mic {
        self.live = False;
        self.takes += 1;
    }

    """Open the mic, then return the beats divided by the bars, rounded down. Once the mic has been opened it must be closed again, even when the division fails. Catch no errors, and do not close the mic if opening it failed."""
    def beats_per_bar(beats: int, bars: int) -> int {
        self.open_mic();
        try {
            return beats // bars;
        } finally {
            self.close_mic();
        }
    }
}

def attempt(booth: Booth, beats: int, bars: int) {
    try {
        print(booth.beats_per_bar(beats, bars));
    } except ZeroDivisionError {
        print("no bars");
    } except RuntimeError as e {
        print(e);
    }
    print(booth.live, booth.takes);
}

with entry {
    booth = Booth();
    attempt(booth, 32, 8);
    attempt(booth, 12, 0);
    # >>>HIDDEN
    other = Booth(takes=6);
    attempt(other, 23, 3);
    other.open_mic();
    attempt(other, 9, 3);
    other.close_mic();
    attempt(other, 0, 0);
    attempt(other, 50, 4);
    # <<<HIDDEN
}
