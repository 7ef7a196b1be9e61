glob HOURS: dict[str, int] = {"Mars": 25, "Saturn": 11, "Earth": 24};

"""Return the name of the planet with the most hours in the table."""
def slowest -> str {
    return max(HOURS, key=HOURS.get);
}

"""Return a dict that maps each planet to its day length in minutes."""
def in_minutes -> dict[str, int] {
    return {name: h * 60 for (name, h) in HOURS.items()};
}

"""List, in table order, the planets whose day lasts fewer hours than the limit."""
def shorter_than(limit: int) -> list[str] {
    return [name for name in HOURS if HOURS[name] < limit];
}

"""Enter a new planet in the table and return True. If it is already there, change nothing and return False."""
def chart(name: str, hours: int) -> bool {
    if name in HOURS {
        return False;
    }
    HOURS[name] = hours;
    return True;
}

with entry {
    print(chart("Uranus", 17), slowest());
    print(in_minutes(), shorter_than(20));
    # >>>HIDDEN
    print(chart("Mars", 1), chart("Pluto", 153), slowest(), in_minutes());
    print(shorter_than(11), shorter_than(24), shorter_than(25));
    print(chart("Venus", 2802), chart("Ceres", 9), chart("Ceres", 5), slowest(), HOURS);
    # <<<HIDDEN
}
