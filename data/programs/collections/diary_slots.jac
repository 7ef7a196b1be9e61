obj Diary {
    has meetings: list[tuple[int, int]] = [];

    """Append the start and the end to the meetings as one tuple."""
    def book(start: int, end: int) {
        self.meetings.append((start, end));
    }

    """Return the busy periods as start and end tuples in time order. Meetings are stored in any order, and those that overlap or touch join into one period."""
    def busy -> list[tuple[int, int]] {
        periods: list[tuple[int, int]] = [];
        for (start, end) in sorted(self.meetings) {
            if periods and start <= periods[-1][1] {
                (opened, closed) = periods.pop();
                periods.append((opened, max(closed, end)));
            } else {
                periods.append((start, end));
            }
        }
        return periods;
    }

    """Return the earliest hour, not before the given one, at which a free stretch of the given length begins. A free stretch may begin just as a meeting ends and may end just as one starts."""
    def first_free(hour: int, length: int) -> int {
        for (start, end) in self.busy() {
            if start < hour + length {
                hour = max(hour, end);
            }
        }
        return hour;
    }
}

with entry {
    monday = Diary(meetings=[(13, 15), (9, 11)]);
    monday.book(10, 12);
    print(monday.busy(), monday.first_free(9, 2));
    # >>>HIDDEN
    friday = Diary();
    print(friday.busy(), friday.first_free(8, 3));
    for (s, e) in [(16, 17), (8, 12), (9, 10), (12, 13), (15, 16), (20, 22), (21, 23)] {
        friday.book(s, e);
    }
    print(friday.meetings, friday.busy());
    print([friday.first_free(h, n) for (h, n) in [(6, 2), (7, 2), (9, 3), (18, 1), (14, 4)]]);
    # <<<HIDDEN
}
