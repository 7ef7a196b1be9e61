"""Return the average of the temperatures, rounded to one decimal place."""
def mean(temps: list[int]) -> float {
    return round(sum(temps) / len(temps), 1);
}

"""Return the three highest temperatures, highest first, or all of them if there are fewer."""
def hottest(temps: list[int]) -> list[int] {
    return sorted(temps, reverse=True)[:3];
}

"""Return the indexes of the temperatures that are below zero."""
def icy_days(temps: list[int]) -> list[int] {
    return [i for (i, t) in enumerate(temps) if t < 0];
}

"""Return, for each temperature after the first, how much it rose from the one before; a drop is negative."""
def changes(temps: list[int]) -> list[int] {
    return [b - a for (a, b) in zip(temps, temps[1:])];
}

with entry {
    week = [4, -2, 7, 9];
    print(mean(week), hottest(week), icy_days(week), changes(week));
    # >>>HIDDEN
    for w in [[5], [0, -1, 11], [-6, 3, 3, -8, 1, 20, 0]] {
        print(mean(w), hottest(w), icy_days(w), changes(w));
    }
    # <<<HIDDEN
}
