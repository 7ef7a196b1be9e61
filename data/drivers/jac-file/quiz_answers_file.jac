# >>>FILE id="quiz_answers_file" family="errors" source="quiz_answers" instruction="Write a function parse_answer(text: str) -> int | None that returns the text converted to an integer, or None if the conversion raises a ValueError. Write a function reject_question(number: int), with no return type, that raises a ValueError with a message such as 'no question 7'."
def parse_answer(text: str) -> int | None {
    try {
        return int(text);
    } except ValueError {
        return None;
    }
}

def reject_question(number: int) {
    raise ValueError(f"no question {number}");
}
# <<<FILE
# >>>HIDDEN
with entry {
    print([parse_answer(text) for text in ["18", "-2", "four", "", "0", "1.5", " 30 "]]);
    for number in [3, 120] {
        try {
            reject_question(number);
            print("accepted");
        } except ValueError as e {
            print(e);
        }
    }
}
# <<<HIDDEN
