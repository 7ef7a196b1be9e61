glob MONTH_DAYS: list[int] = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];

"""Return whether the year is a leap year in the Gregorian calendar."""
def is_leap(year: int) -> bool {
    return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0);
}

"""Return the number of days in the month, numbered from 1, allowing for leap years. Raise a value error with the message "bad month" if there is no such month."""
def month_length(year: int, month: int) -> int {
    if not 1 <= month <= 12 {
        raise ValueError("bad month");
    }
    return 29 if month == 2 and is_leap(year) else MONTH_DAYS[month - 1];
}

"""Return the day of the year, with the first of January as 1, for a text made of a year, a month and a day joined by hyphens. Raise a value error with the message "bad format" unless there are exactly three parts, all made of digits. Let the month length's own error through for an unknown month, and otherwise raise a value error with the message "bad day" when the month has no such day."""
def day_of_year(text: str) -> int {
    parts = text.split("-");
    if len(parts) != 3 or not all([part.isdigit() for part in parts]) {
        raise ValueError("bad format");
    }
    (year, month, day) = [int(part) for part in parts];
    last = month_length(year, month);
    if day == 0 or day > last {
        raise ValueError("bad day");
    }
    return day + sum([month_length(year, m) for m in range(1, month)]);
}

def show(text: str) {
    try {
        print(text, day_of_year(text));
    } except ValueError as e {
        print(text, e);
    }
}

with entry {
    show("2024-03-10");
    show("2023-02-29");
    # >>>HIDDEN
    for text in ["2000-02-29", "1900-12-31", "1996-1-1", "2021-13-00", "2021-00-05", "2021-04-31", "2021-06-00", "2021-05", "2021-May-01", "1-2-3-4", "2021--1", "2012-11-30"] {
        show(text);
    }
    print([is_leap(y) for y in [1600, 1700, 2018, 2020, 2021]], [month_length(2022, m) for m in range(1, 13)]);
    # <<<HIDDEN
}
