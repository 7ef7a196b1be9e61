glob JARS = {"cumin": 30, "mace": 4};

"""Return the grams in the spice's jar, letting an unknown spice raise its key error."""
def grams(spice: str) -> int {
    return JARS[spice];
}

"""Return the spice's grams, catching the key error of an unknown spice and returning the fallback instead."""
def grams_or(spice: str, fallback: int) -> int {
    try {
        return grams(spice);
    } except KeyError {
        return fallback;
    }
}

"""Raise a lookup error whose message is the spice followed by " is missing"."""
def complain(spice: str) {
    raise LookupError(f"{spice} is missing");
}

"""Remove the last spice from the row and return it, or return "nothing" if that raises an index error."""
def grab(row: list[str]) -> str {
    try {
        return row.pop();
    } except IndexError {
        return "nothing";
    }
}

with entry {
    print(grams_or(grab(["dill", "mace"]), 0), grab([]));
    # >>>HIDDEN
    tray = ["sage", "cumin", "clove"];
    for spare in [5, 6, 7, 8] {
        jar = grab(tray);
        print(jar, tray, grams_or(jar, spare));
        try {
            complain(jar);
        } except LookupError as e {
            print(type(e).__name__, e);
        }
    }
    # <<<HIDDEN
}
