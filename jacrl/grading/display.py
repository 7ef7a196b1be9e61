"""Format output diffs, and labelled fields with titled sections, as text or HTML."""

import difflib
import html
from collections.abc import Mapping

from jacrl.io.console import escape_controls

_MAX_LINES, _MAX_CHARACTERS = 400, 20_000


def format_output_diff(expected: str, actual: str) -> str:
    """Return a unified diff around the first difference of ``expected`` and ``actual``, or ``""`` if they are equal."""
    expected_lines, actual_lines = expected.split("\n"), actual.split("\n")
    line_pairs = list(zip(expected_lines, actual_lines, strict=False))
    first_difference = next((index for index, pair in enumerate(line_pairs) if pair[0] != pair[1]), len(line_pairs))
    start = max(0, first_difference - _MAX_LINES // 2)
    window = slice(start, start + _MAX_LINES)
    diff_lines = difflib.unified_diff(expected_lines[window], actual_lines[window], "expected", "actual", lineterm="")
    return "\n".join(diff_lines)[:_MAX_CHARACTERS]


def format_text(fields: Mapping[str, str], sections: Mapping[str, str]) -> str:
    """Return one line for each of ``fields``, followed by the non-empty ``sections`` under their titles."""
    lines = [f"{name:<9} {value}" for name, value in fields.items()]
    lines += [f"\n{title}:\n{text}" for title, text in _truncate_sections(sections)]
    return escape_controls("\n".join(lines))


def format_html(fields: Mapping[str, str], sections: Mapping[str, str]) -> str:
    """Return a one-row table of ``fields``, followed by the non-empty ``sections`` under their titles."""
    header = "".join(f"<th>{html.escape(name)}</th>" for name in fields)
    cells = "".join(f"<td>{html.escape(value)}</td>" for value in fields.values())
    blocks = "".join(
        f"<b>{title}</b><pre>{html.escape(escape_controls(text))}</pre>" for title, text in _truncate_sections(sections)
    )
    return f'<div class="tex2jax_ignore mathjax_ignore"><table><tr>{header}</tr><tr>{cells}</tr></table>{blocks}</div>'


def _truncate_sections(sections: Mapping[str, str]) -> list[tuple[str, str]]:
    return [(title, text[:_MAX_CHARACTERS]) for title, text in sections.items() if text]
