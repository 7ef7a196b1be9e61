"""Return the time in the form "T-2:05": whole minutes, then the remaining seconds in two digits."""
def clock(seconds: int) -> str {
    return f"T-{seconds // 60}:{seconds % 60:02d}";
}

"""Return the numbers from start down to 1, each followed by a comma and a space, and then "liftoff"."""
def countdown(start: int) -> str {
    call = "";
    for n in range(start, 0, -1) {
        call += f"{n}, ";
    }
    return call + "liftoff";
}

"""Return a bar of 8 characters: a "#" for each full tank and "-" for the rest."""
def fuel_bar(full: int) -> str {
    return "#" * full + "-" * (8 - full);
}

"""Print the metres with commas between the thousands, then a space and "m"."""
def call_height(metres: int) {
    print(f"{metres:,} m");
}

with entry {
    print(clock(125), countdown(3), fuel_bar(5));
    call_height(12000);
    # >>>HIDDEN
    print(clock(0), clock(59), clock(60), clock(754), countdown(0), countdown(5));
    print(fuel_bar(0), fuel_bar(8), fuel_bar(2));
    call_height(950);
    call_height(35786000);
    # <<<HIDDEN
}
