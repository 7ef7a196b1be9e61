glob NUMERALS: dict[str, int] = {
    "M": 1000, "CM": 900, "D": 500, "CD": 400, "C": 100, "XC": 90,
    "L": 50, "XL": 40, "X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1
};

"""Return the positive number as an upper-case Roman numeral."""
def to_roman(number: int) -> str {
    roman = "";
    for (symbol, worth) in NUMERALS.items() {
        roman += symbol * (number // worth);
        number %= worth;
    }
    return roman;
}

"""Return the word "Chapter", a space, the number as a Roman numeral, a full stop, a space and the title."""
def heading(number: int, title: str) -> str {
    return f"Chapter {to_roman(number)}. {title}";
}

"""Return the number followed by its English ordinal ending, such as 1st, 2nd, 3rd, 4th, 12th or 101st."""
def edition(number: int) -> str {
    if number % 100 in (11, 12, 13) {
        return f"{number}th";
    }
    endings = {1: "st", 2: "nd", 3: "rd"};
    return str(number) + endings.get(number % 10, "th");
}

with entry {
    print(heading(14, "The Storm"));
    print(to_roman(1851), edition(2));
    # >>>HIDDEN
    print([to_roman(n) for n in [1, 9, 48, 444, 3999]], heading(3, "Home"), heading(90, "An End"));
    print([edition(n) for n in [1, 3, 4, 10, 11, 12, 13, 14, 21, 42, 111, 213, 1003]]);
    # <<<HIDDEN
}
