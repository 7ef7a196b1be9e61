# >>>FILE id="page_setter_file" family="strings" source="page_setter" instruction="Write an obj Page with the field width: int, without a default. Its method rule, with no parameters and returning str, gives a line of width hyphens. Its method wrap(text: str) -> list[str] breaks the text into lines no longer than the width, putting as many whitespace-separated words on each line as fit with single spaces between them; a word longer than the width gets a line to itself, and a text without words gives no lines."
obj Page {
    has width: int;

    def rule -> str {
        return "-" * self.width;
    }

    def wrap(text: str) -> list[str] {
        lines: list[str] = [];
        for word in text.split() {
            if lines and len(lines[-1]) + len(word) < self.width {
                lines[-1] += " " + word;
            } else {
                lines.append(word);
            }
        }
        return lines;
    }
}
# <<<FILE
# >>>HIDDEN
with entry {
    for width in [4, 9, 10, 30] {
        page = Page(width=width);
        print(page.rule(), page.wrap("all happy  families are alike in a way "), page.wrap(" "));
    }
}
# <<<HIDDEN
