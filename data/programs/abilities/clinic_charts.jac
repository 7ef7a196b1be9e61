node Chart {
    has number: int;
    has temps: list[float] = [];
}

walker FindChart {
    has number: int;

    """Visit the chart under the root that has the walker's number, or print "no chart N" with that number if there is none."""
    can locate with Root entry {
        visit [-->[?:Chart, number == self.number]] else {
            print("no chart", self.number);
        }
    }
}

walker TakeTemp(FindChart) {
    has reading: float = 37.0;

    """Append the reading to this chart's temperatures. If the reading is 38.0 or more, also print "fever on chart N" with the chart's number."""
    can write_down with Chart entry {
        here.temps.append(self.reading);
        if self.reading >= 38.0 {
            print(f"fever on chart {here.number}");
        }
    }
}

walker PeakTemp(FindChart) {
    """Report the highest temperature on this chart, or None if it has none."""
    can read_peak with Chart entry {
        report max(here.temps, default=None);
    }
}

with entry {
    root ++> Chart(number=12, temps=[36.8]);
    root spawn TakeTemp(number=12, reading=39.1);
    root spawn PeakTemp(number=12);
    root spawn PeakTemp(number=5);
    # >>>HIDDEN
    root ++> Chart(number=40);
    print((root spawn PeakTemp(number=40)).reports);
    for value in [37.9, 38.0, 36.2] {
        root spawn TakeTemp(number=40, reading=value);
        root spawn PeakTemp(number=40);
    }
    root spawn TakeTemp(number=41, reading=40.0);
    print([c.temps for c in [root-->[?:Chart]]]);
    # <<<HIDDEN
}
