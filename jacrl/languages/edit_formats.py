"""Reduce diffs, SEARCH/REPLACE blocks, numbered listings and JSON tool calls to the code that they propose."""

import json
import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from jacrl.tasks.task import HOLE

_SEARCH_REPLACE = re.compile(r"^(?:<{5,9} ?SEARCH|={5,9}|>{5,9} ?REPLACE)[ \t]*$", re.MULTILINE)
_DIFF_HEADER = re.compile(r"(?:@@|\+\+\+ |--- |diff |index |new file |\\ |\*\*\* )")
_LINE_NUMBER = re.compile(r"[ \t]*(\d{1,5})(?: *[|:→│]|[.)](?!\S)|(?=\s)|$)[ \t]?")


def decode_edit(text: str, language_tag: str = "") -> str:
    """Return the code that ``text`` proposes, or ``text`` itself if it is in no edit format."""
    if text.lstrip().startswith(("{", "[")) and (argument := _read_tool_call(text)) is not None:
        text = argument
    if "SEARCH" in text and (replacement := _read_search_replace(text)) is not None:
        return replacement
    lines = text.strip("\n").split("\n")
    if _is_diff(lines, language_tag):
        return _read_diff(lines)
    numbers = [_LINE_NUMBER.match(line) for line in lines if line.strip()]
    if (
        numbers
        and all(numbers)
        and all(previous < current for previous, current in pairwise(int(number[1]) for number in numbers if number))
    ):
        return "\n".join(line[number.end() :] if (number := _LINE_NUMBER.match(line)) else line for line in lines)
    return text


def _read_tool_call(text: str) -> str | None:
    """Return the longest string argument of a JSON tool call, excluding the text that it replaces."""

    def iterate_strings(value: object, key: str) -> Iterator[str]:
        if isinstance(value, str) and key == "arguments":
            yield from iterate_strings(json.loads(value, strict=False), "")
        elif isinstance(value, str) and not re.match(r"old|search|name|path|file|type|id|desc|expl", key):
            yield value
        elif isinstance(value, dict | list):
            for child_key, child in value.items() if isinstance(value, dict) else ((key, item) for item in value):
                yield from iterate_strings(child, child_key)

    try:
        return max(iterate_strings(json.loads(text, strict=False), ""), key=len, default=None)
    except (ValueError, RecursionError):
        return None


def _read_search_replace(text: str) -> str | None:
    markers, sections = _SEARCH_REPLACE.findall(text), _SEARCH_REPLACE.split(text)[1:]
    edits = [
        (sections[index], sections[index + 1].strip("\n"))
        for index, pair in enumerate(pairwise(markers))
        if (pair[0][0], pair[1][0]) == ("<", "=")
    ]
    return _join_edits(edits) if edits else None


def _is_diff(lines: list[str], language_tag: str) -> bool:
    content_lines = [line for line in lines if line.strip() and not _DIFF_HEADER.match(line)]
    if not any(line[0] == "+" for line in content_lines) or any(line[0] not in "+- \t" for line in content_lines):
        return False
    has_header = any(line.startswith(("@@", "+++ ")) for line in lines)
    removes_hole = any(line[0] == "-" and HOLE in line for line in content_lines)
    return (
        language_tag in ("diff", "patch") or has_header or removes_hole or all(line[0] == "+" for line in content_lines)
    )


def _read_diff(lines: list[str]) -> str:
    # A header becomes an empty line of context, which separates the edits before and after it.
    lines = ["" if _DIFF_HEADER.match(line) else line for line in lines]
    hunks = [list(hunk) for is_change, hunk in groupby(lines, lambda line: line[:1] in ("+", "-")) if is_change]
    edits = [(_extract_diff_side(hunk, "+"), _extract_diff_side(hunk, "-")) for hunk in hunks]
    return _join_edits(edits) if any(HOLE in removed for removed, _ in edits) else _extract_diff_side(lines, "-")


def _extract_diff_side(lines: list[str], dropped_sign: str) -> str:
    return "\n".join(line[1:] for line in lines if not line.startswith(dropped_sign))


def _join_edits(edits: list[tuple[str, str]]) -> str:
    """Return the new text of (old, new) ``edits``, with hole markers around the one that replaces the hole."""
    return "\n".join(f"# >>>HOLE\n{new}\n# <<<HOLE" if HOLE in old else new for old, new in edits)
