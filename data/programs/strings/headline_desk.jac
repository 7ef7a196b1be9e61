glob MINOR: list[str] = ["a", "an", "and", "in", "of", "the"];

"""Return the text in lower case with every space replaced by a hyphen."""
def slug(text: str) -> str {
    return text.lower().replace(" ", "-");
}

"""Return the words of the text joined by single spaces, each with an upper-case first letter and the rest in lower case. Minor words, whatever their case, go entirely in lower case unless they come first or last."""
def title_case(text: str) -> str {
    words = text.lower().split();
    for (i, word) in enumerate(words) {
        if word not in MINOR or i in (0, len(words) - 1) {
            words[i] = word.capitalize();
        }
    }
    return " ".join(words);
}

"""Return the text unchanged if it has at most the limit of characters. Otherwise cut it and add three dots so that the result is exactly as long as the limit."""
def shorten(text: str, limit: int) -> str {
    if len(text) <= limit {
        return text;
    }
    return text[:limit - 3] + "...";
}

with entry {
    title = title_case("the wind in the willows");
    print(title, slug(title), shorten(title, 11));
    # >>>HIDDEN
    for text in ["OF mice AND men", "what  dreams are made of", "a", "Don't Look In An Attic"] {
        print(title_case(text), slug(text), shorten(text, 15), shorten(text, 14), shorten(text, 3));
    }
    # <<<HIDDEN
}
