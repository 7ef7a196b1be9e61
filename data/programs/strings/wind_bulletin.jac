"""Return the degrees padded with zeros to three digits, directly followed by the knots and "KT", such as "09015KT"."""
def encode(degrees: int, knots: int) -> str {
    return f"{degrees:03d}{knots}KT";
}

"""Return as an integer what lies between the first three and the last two characters of the code."""
def speed(code: str) -> int {
    return int(code[3:-2]);
}

"""Return the first letters of the hyphen-separated words, joined and in capitals."""
def compass(heading: str) -> str {
    return "".join([w[0] for w in heading.split("-")]).upper();
}

"""Return "calm" for zero knots, "1 knot" for one, and otherwise the form "8 knots"."""
def spoken(knots: int) -> str {
    if knots == 0 {
        return "calm";
    }
    unit = "knot" if knots == 1 else "knots";
    return f"{knots} {unit}";
}

with entry {
    print(encode(90, 15), speed("27020KT"));
    print(compass("north-east"), spoken(8));
    # >>>HIDDEN
    print(encode(5, 7), encode(310, 102), speed("0057KT"), speed("311102KT"));
    print(compass("west"), compass("south-south-west"), [spoken(k) for k in [0, 1, 2, 31]]);
    # <<<HIDDEN
}
