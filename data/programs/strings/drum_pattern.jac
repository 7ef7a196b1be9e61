import from itertools { groupby }

"""Return how many times the letter x occurs in the pattern."""
def hit_count(pattern: str) -> int {
    return pattern.count("x");
}

"""Shorten the pattern by writing each run of one repeated character as the run's length followed by the character. A run of one is written as the character alone."""
def pack_beats(pattern: str) -> str {
    packed = "";
    for (sound, run) in groupby(pattern) {
        size = len(list(run));
        packed += sound if size == 1 else f"{size}{sound}";
    }
    return packed;
}

"""Expand a short drum notation. A number, which may have several digits, repeats the single character or the parenthesized group right after it; without a number these appear once. Groups can be nested, and the parentheses themselves are not part of the result, so "2(x2o)" gives "xooxoo"."""
def unpack_beats(code: str) -> str {
    outer: list[tuple[str, int]] = [];
    beats = "";
    digits = "";
    for ch in code {
        if ch.isdigit() {
            digits += ch;
            continue;
        }
        times = int(digits) if digits else 1;
        digits = "";
        if ch == "(" {
            outer.append((beats, times));
            beats = "";
        } elif ch == ")" {
            (before, repeat) = outer.pop();
            beats = before + beats * repeat;
        } else {
            beats += ch * times;
        }
    }
    return beats;
}

with entry {
    groove = unpack_beats("3x2(o-)");
    print(groove, hit_count(groove), pack_beats(groove));
    # >>>HIDDEN
    for code in ["", "12x-", "o2(x3(-o)2x)s", "(xo)(2s)", "10(x)2o", "4-"] {
        beats = unpack_beats(code);
        print([beats], hit_count(beats), [pack_beats(beats)]);
    }
    # <<<HIDDEN
}
