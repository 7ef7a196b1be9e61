glob KEY: list[int] = [12, 7, -3];

"""Return the text converted to an integer, or None if the conversion raises a value error."""
def parse_answer(text: str) -> int | None {
    try {
        return int(text);
    } except ValueError {
        return None;
    }
}

"""Raise a value error with the message "no question" followed by a space and the number."""
def reject_question(number: int) {
    raise ValueError(f"no question {number}");
}

def expected(number: int) -> int {
    if number not in range(1, len(KEY) + 1) {
        reject_question(number);
    }
    return KEY[number - 1];
}

"""The sheet maps question numbers to answer texts. Return the score: 2 points for each text that parses to the expected answer, and minus 1 for any other text. When looking up the expected answer raises a value error, print its message and give that question no points either way."""
def mark_sheet(sheet: dict[int, str]) -> int {
    score = 0;
    for (number, text) in sheet.items() {
        try {
            right = expected(number);
        } except ValueError as e {
            print(e);
            continue;
        }
        score += 2 if parse_answer(text) == right else -1;
    }
    return score;
}

with entry {
    print(parse_answer("41"), parse_answer("ten"));
    print(mark_sheet({1: "12", 2: "8", 5: "1"}));
    # >>>HIDDEN
    print([parse_answer(t) for t in ["", "-6", " 9 ", "2.5", "0"]]);
    print(mark_sheet({0: "3", 3: "-3", 44: "x", 2: "7", 1: "12"}), mark_sheet({}), mark_sheet({2: "seven", 3: "3"}));
    # <<<HIDDEN
}
