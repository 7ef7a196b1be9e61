obj ClockTime {
    has hour: int;
    has minute: int;

    """Return the clock time that is the given number of minutes after midnight. The total may be negative or longer than a day; it wraps around a 24-hour clock."""
    static def from_minutes(total: int) -> ClockTime {
        return ClockTime(hour=total // 60 % 24, minute=total % 60);
    }

    """Return the number of minutes since midnight."""
    def elapsed -> int {
        return self.hour * 60 + self.minute;
    }

    """Return the time on a 12-hour clock, such as "3:05 pm", with two digits for the minutes and no padding on the hour. Midnight is "12:00 am" and noon is "12:00 pm"."""
    def spoken -> str {
        half = "am" if self.hour < 12 else "pm";
        shown = self.hour % 12 or 12;
        return f"{shown}:{self.minute:02d} {half}";
    }
}

with entry {
    lesson = ClockTime(hour=9, minute=40);
    print(lesson.elapsed(), lesson.spoken());
    print(ClockTime.from_minutes(865));
    # >>>HIDDEN
    for total in [0, 719, 720, 787, 1439, 1503, -20] {
        t = ClockTime.from_minutes(total);
        print(t, t.elapsed(), t.spoken());
    }
    # <<<HIDDEN
}
