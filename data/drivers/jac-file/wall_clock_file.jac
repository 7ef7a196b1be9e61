# >>>FILE id="wall_clock_file" family="objects" source="wall_clock" instruction="Write an obj ClockTime with the fields hour: int and minute: int, without defaults. Its static method from_minutes(total: int) -> ClockTime returns the time that many minutes after midnight on a 24-hour clock, wrapping around for totals that are negative or longer than a day. Its method elapsed, with no parameters and returning int, gives the minutes since midnight."
obj ClockTime {
    has hour: int;
    has minute: int;

    static def from_minutes(total: int) -> ClockTime {
        return ClockTime(hour=total // 60 % 24, minute=total % 60);
    }

    def elapsed -> int {
        return self.hour * 60 + self.minute;
    }
}
# <<<FILE
# >>>HIDDEN
with entry {
    print(ClockTime(hour=7, minute=45).elapsed());
    for total in [0, 59, 60, 1000, 1440, 3001, -1] {
        t = ClockTime.from_minutes(total);
        print(t.hour, t.minute, t.elapsed());
    }
}
# <<<HIDDEN
