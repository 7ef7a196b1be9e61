obj Isbn {
    has printed: str;

    """Return the printed code with all hyphens removed."""
    def bare -> str {
        return self.printed.replace("-", "");
    }

    """Return how many hyphen-separated groups the printed code has."""
    def group_count -> int {
        return len(self.printed.split("-"));
    }

    """Return the check character for the first nine digits of the code, hyphens ignored. Multiply the first digit by 1, the second by 2 and so on, add the products and take the remainder on division by 11. A remainder of ten is written X."""
    def check_char -> str {
        weighted = 0;
        for (weight, digit) in enumerate(self.bare()[:9], start=1) {
            weighted += weight * int(digit);
        }
        return "0123456789X"[weighted % 11];
    }
}

with entry {
    code = Isbn(printed="0-306-40615-2");
    print(code.bare(), code.group_count(), code.check_char());
    # >>>HIDDEN
    for printed in ["080442957X", "3-598-21508", "99921-58-10-7", "1-8-4-356028-3", "85-3590277"] {
        other = Isbn(printed=printed);
        print(other.bare(), other.group_count(), other.check_char());
    }
    # <<<HIDDEN
}
