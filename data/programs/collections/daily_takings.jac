obj Till {
    has days: list[int];

    """Return the takings of the last day."""
    def latest -> int {
        return self.days[-1];
    }

    """Return the change from each day's takings to the next day's, as a list with a rise being positive."""
    def changes -> list[int] {
        return [after - before for (before, after) in zip(self.days, self.days[1:])];
    }

    """Return the longest stretch of consecutive days in which every day took strictly more than the day before, as the list of their takings. The earliest stretch wins a tie, and a single day counts as a stretch."""
    def best_climb -> list[int] {
        best: list[int] = [];
        run: list[int] = [];
        for amount in self.days {
            if run and amount <= run[-1] {
                run = [];
            }
            run = run + [amount];
            if len(run) > len(best) {
                best = run;
            }
        }
        return best;
    }
}

with entry {
    bakery = Till(days=[80, 60, 75, 90, 40]);
    print(bakery.latest(), bakery.changes());
    print(bakery.best_climb());
    # >>>HIDDEN
    for days in [[12], [9, 7, 3], [1, 2, 2, 3, 8, 4, 5, 6], [5, 20, 10, 11, 15, 30]] {
        kiosk = Till(days=days);
        print(kiosk.latest(), kiosk.changes(), kiosk.best_climb());
    }
    # <<<HIDDEN
}
