"""Return the litres after adding more, but raise an overflow error saying "flooded" if that would be above 150."""
def pour(litres: int, more: int) -> int {
    if litres + more > 150 {
        raise OverflowError("flooded");
    }
    return litres + more;
}

"""Print the result of pouring more onto the litres, then print "tap off" even when an error is raised, without catching it."""
def run_bath(litres: int, more: int) {
    try {
        print(pour(litres, more));
    } finally {
        print("tap off");
    }
}

"""Run the bath. On an overflow error print "mop up" and raise the same error again."""
def watch(litres: int, more: int) {
    try {
        run_bath(litres, more);
    } except OverflowError {
        print("mop up");
        raise;
    }
}

"""Assert that the temperature is at most 42, with a message such as "50 scalds"."""
def feel(temp: int) {
    assert temp <= 42, f"{temp} scalds";
}

with entry {
    feel(37);
    watch(40, 60);
    # >>>HIDDEN
    for (level, extra, warmth) in [(100, 50, 42), (100, 51, 30), (0, 7, 43), (20, 400, 10), (9, 3, 68)] {
        try {
            watch(level, extra);
            feel(warmth);
        } except Exception as e {
            print(type(e).__name__, e);
        }
    }
    # <<<HIDDEN
}
