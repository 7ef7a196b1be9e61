# >>>FILE id="diary_slots_file" family="collections" source="diary_slots" instruction="Write an obj Diary with the field meetings: list[tuple[int, int]] = []. Its method book(start: int, end: int), with no return type, appends the pair to meetings as a tuple. Its method busy, with no parameters and returning list[tuple[int, int]], gives the busy periods as start and end tuples in time order, where meetings that overlap or touch join into one period; it leaves meetings unchanged."
obj Diary {
    has meetings: list[tuple[int, int]] = [];

    def book(start: int, end: int) {
        self.meetings.append((start, end));
    }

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
}
# <<<FILE
# >>>HIDDEN
with entry {
    diary = Diary();
    print(diary.busy());
    for (start, end) in [(14, 18), (7, 9), (15, 16), (10, 11), (9, 10), (17, 20)] {
        diary.book(start, end);
        print(diary.busy());
    }
    print(diary.meetings);
}
# <<<HIDDEN
