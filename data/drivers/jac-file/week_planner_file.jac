# >>>FILE id="week_planner_file" family="enums" source="week_planner" instruction="Write an enum Weekday with the members MON = 0, TUE = 1, WED = 2, THU = 3, FRI = 4, SAT = 5 and SUN = 6. Write a function days_later(day: Weekday, count: int) -> Weekday that returns the weekday that many days later, going back for a negative count, and a function is_weekend(day: Weekday) -> bool that is true for SAT and SUN only."
enum Weekday { MON = 0, TUE = 1, WED = 2, THU = 3, FRI = 4, SAT = 5, SUN = 6 }

def days_later(day: Weekday, count: int) -> Weekday {
    return Weekday((day.value + count) % 7);
}

def is_weekend(day: Weekday) -> bool {
    return day.value >= 5;
}
# <<<FILE
# >>>HIDDEN
with entry {
    for day in Weekday {
        print(day.name, day.value, is_weekend(day), [days_later(day, n).name for n in [0, 1, 16, -3]]);
    }
}
# <<<HIDDEN
