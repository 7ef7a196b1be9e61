obj CalcError(Exception) {
    has reason: str;
}

"""Raise a calculator error with the given reason."""
def give_up(reason: str) {
    raise CalcError(reason=reason);
}

"""Evaluate a whitespace-separated postfix expression of unsigned integers and the operators +, - and /, where division rounds down and the value pushed earlier is the left operand. Raise a calculator error at the first problem. Its reason is "bad token" followed by a space and the token for anything unknown, "too few values" when an operator lacks two operands, "zero divisor" on division by zero, and "unfinished" if the end does not leave exactly one value."""
def evaluate(source: str) -> int {
    stack: list[int] = [];
    for token in source.split() {
        if token.isdigit() {
            stack.append(int(token));
        } elif token not in ["+", "-", "/"] {
            give_up(f"bad token {token}");
        } elif len(stack) < 2 {
            give_up("too few values");
        } else {
            right = stack.pop();
            if token == "+" {
                stack[-1] += right;
            } elif token == "-" {
                stack[-1] -= right;
            } elif right == 0 {
                give_up("zero divisor");
            } else {
                stack[-1] //= right;
            }
        }
    }
    if len(stack) != 1 {
        give_up("unfinished");
    }
    return stack[0];
}

"""Evaluate the source and print an equals sign, a space and the result. On a calculator error print an exclamation mark, a space and its reason instead."""
def display(source: str) {
    try {
        print("=", evaluate(source));
    } except CalcError as err {
        print("!", err.reason);
    }
}

with entry {
    display("9 4 - 2 +");
    display("3 +");
    # >>>HIDDEN
    for source in ["", "42", "1 2", "7 0 /", "2 9 - 2 /", "100 3 4 + 20 5 / - /", "x +", "5 5 *", "-", "8 1 /", "1 2 3 +"] {
        display(source);
    }
    # <<<HIDDEN
}
