"""Tell whether the two words end in the same three characters."""
def rhymes(a: str, b: str) -> bool {
    return a[-3:] == b[-3:];
}

"""Count the characters of the line that are a, e, i, o or u, in either case."""
def vowels(line: str) -> int {
    count = 0;
    for ch in line.lower() {
        if ch in "aeiou" {
            count += 1;
        }
    }
    return count;
}

"""Return the longest word of the line, the earliest if several tie."""
def longest(line: str) -> str {
    return max(line.split(), key=len);
}

"""Return the word's first character followed by one "*" for each of its other characters."""
def bleep(word: str) -> str {
    return word[0] + "*" * (len(word) - 1);
}

with entry {
    print(rhymes("night", "light"), bleep("darn"));
    print(vowels("Oh my love"), longest("Oh my love"));
    # >>>HIDDEN
    print(rhymes("rain", "coin"), rhymes("sing", "long"), rhymes("cold", "gold"), rhymes("stone", "alone"), rhymes("a", "b"));
    for l in ["I sing ABOUT you", "why dry", "Under a silver moon"] {
        print(vowels(l), longest(l));
    }
    print(bleep("x"), bleep("Blasted"));
    # <<<HIDDEN
}
