enum Weekday { MON = 0, TUE = 1, WED = 2, THU = 3, FRI = 4, SAT = 5, SUN = 6 }

"""Return the weekday that falls the given number of days after this one. A negative number goes back."""
def days_later(day: Weekday, count: int) -> Weekday {
    return Weekday((day.value + count) % 7);
}

"""Return whether the day is Saturday or Sunday."""
def is_weekend(day: Weekday) -> bool {
    return day.value >= 5;
}

"""An order placed on the given day needs the given number of working days, counted from the next day on. Saturdays and Sundays are not working days. Return how many calendar days pass until the last working day is reached, which is 0 when none are needed."""
def delivery_wait(day: Weekday, working: int) -> int {
    passed = 0;
    while working > 0 {
        passed += 1;
        if not is_weekend(days_later(day, passed)) {
            working -= 1;
        }
    }
    return passed;
}

with entry {
    print(days_later(Weekday.TUE, 2).name, is_weekend(Weekday.SUN));
    print(delivery_wait(Weekday.THU, 3));
    # >>>HIDDEN
    for d in Weekday {
        print(days_later(d, 10).name, days_later(d, -1).name, is_weekend(d), [delivery_wait(d, n) for n in [0, 1, 6]]);
    }
    # <<<HIDDEN
}
