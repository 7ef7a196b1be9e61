"""Return the text as a float once a trailing "cm" is removed. Bad text is left to raise its value error."""
def read_cm(text: str) -> float {
    return float(text.removesuffix("cm"));
}

"""Read the text as centimetres. Print "unreadable" on a value error, and otherwise print "ok", a space and the length."""
def announce(text: str) {
    try {
        length = read_cm(text);
    } except ValueError {
        print("unreadable");
    } else {
        print("ok", length);
    }
}

"""Raise a type error with the message "not text" if the value is not a string."""
def need_text(value: object) {
    if not isinstance(value, str) {
        raise TypeError("not text");
    }
}

"""Assert that the length is from 1 to 300 inclusive, with the message "off the tape"."""
def need_reach(length: float) {
    assert 1 <= length <= 300, "off the tape";
}

with entry {
    need_text("8cm");
    need_reach(read_cm("8cm"));
    announce("long");
    # >>>HIDDEN
    for t in ["2.5cm", "40", "cm", "3mm"] {
        announce(t);
    }
    for v in ["1cm", "0.5", "300", "300.5cm", 12, None] {
        try {
            need_text(v);
            need_reach(read_cm(str(v)));
            print("fits");
        } except Exception as e {
            print(type(e).__name__, e);
        }
    }
    # <<<HIDDEN
}
