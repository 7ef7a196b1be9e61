"""Elisions: lines such as ``...`` that represent code omitted from an answer."""

import re

ELISION = re.compile(r"[ \t]*(?:(?://|/\*)[ \t]*)?[\[(]?(?:\.\.\.|…)(?![\w\[({;])[^\n;]*")


def remove_top_level_elisions(code: str) -> str:
    """Return ``code`` without the unindented elision lines that lie outside multi-line strings."""
    lines, is_in_string = [], False
    for line in code.split("\n"):
        if is_in_string or line[:1].isspace() or not ELISION.fullmatch(line):
            lines.append(line)
            is_in_string ^= sum(map(line.count, ('"""', "'''", "`"))) % 2 == 1
    return "\n".join(lines)
