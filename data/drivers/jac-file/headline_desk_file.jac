# >>>FILE id="headline_desk_file" family="strings" source="headline_desk" instruction="Write a function slug(text: str) -> str that returns the text in lower case with every space replaced by a hyphen. Write a function shorten(text: str, limit: int = 10) -> str that returns the text unchanged if it has at most limit characters, and otherwise cuts it and adds three dots so that the result is exactly limit characters long."
def slug(text: str) -> str {
    return text.lower().replace(" ", "-");
}

def shorten(text: str, limit: int = 10) -> str {
    if len(text) <= limit {
        return text;
    }
    return text[:limit - 3] + "...";
}
# <<<FILE
# >>>HIDDEN
with entry {
    for text in ["Late News", "Ten Chars!", "Eleven Long", "Rain  STOPS play again"] {
        print(slug(text), shorten(text), shorten(text, 4), shorten(text, limit=20));
    }
}
# <<<HIDDEN
