obj Page {
    has width: int;

    """Return a line of hyphens as long as the page is wide."""
    def rule -> str {
        return "-" * self.width;
    }

    """Break the text into lines no longer than the width, putting as many whitespace-separated words on each line as fit with single spaces between them. A word longer than the width gets a line to itself. Return the lines; a text without words gives none."""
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

    """Return the line stretched to exactly the width by widening the gaps between its words as evenly as possible, the leftmost gaps taking any extra space. A line of one word is returned unchanged."""
    def justify(line: str) -> str {
        (first, *others) = line.split();
        spaces = self.width - len(line.replace(" ", ""));
        result = first;
        while others {
            gap = -(-spaces // len(others));
            result += " " * gap + others.pop(0);
            spaces -= gap;
        }
        return result;
    }
}

with entry {
    page = Page(width=12);
    print(page.rule());
    for line in page.wrap("it was a dark and stormy night") {
        print(page.justify(line));
    }
    # >>>HIDDEN
    for width in [7, 17] {
        p = Page(width=width);
        lines = p.wrap(" to be  or not to be that is a questionable way of it all");
        print(p.rule(), lines, [p.justify(l) for l in lines], p.wrap("  "));
    }
    # <<<HIDDEN
}
