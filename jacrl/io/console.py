"""Terminal output that escapes control characters and markup in model and user text."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import zip_longest
from pathlib import Path

_CONTROL_CHARACTER = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
# Some terminals break the line at these, which would misalign a table.
_LINE_SEPARATOR_ESCAPES = {0x2028: r"\u2028", 0x2029: r"\u2029"}


def escape_controls(text: str) -> str:
    """Return ``text`` with control characters, except tab and newline, replaced by backslash escapes."""
    return _CONTROL_CHARACTER.sub(lambda match: ascii(match[0])[1:-1], text)


def print_stdout(text: str) -> None:
    """Print a result."""
    print(escape_controls(text), flush=True)


def print_stderr(text: str) -> None:
    """Print a diagnostic message, which must stay separate from ``--json`` output."""
    print(escape_controls(text), file=sys.stderr, flush=True)


@contextmanager
def explain_interrupt(output_directory: Path) -> Iterator[None]:
    """On ``KeyboardInterrupt``, print how to resume from ``output_directory``. Nested uses print once."""
    try:
        yield
    except KeyboardInterrupt as interrupt:
        if not hasattr(interrupt, "__notes__"):
            interrupt.add_note(f"the same command continues from what is saved in {output_directory}")
            print_stderr(f"interrupted; {interrupt.__notes__[0]}")
        raise


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a plain-text table. No cell is wrapped, cropped or parsed as markup, whatever the terminal width."""
    from rich.cells import cell_len  # rich's own Table takes half a millisecond for each row

    def build_lines(row: Sequence[object]) -> list[tuple[str, ...]]:
        cells = (escape_controls(str(value)).translate(_LINE_SEPARATOR_ESCAPES).expandtabs() for value in row)
        return list(zip_longest(*(cell.split("\n") for cell in cells), fillvalue=""))

    header_lines, row_lines = build_lines(header), [line for row in rows for line in build_lines(row)]
    widths = [max(map(cell_len, column)) for column in zip_longest(*header_lines, *row_lines, fillvalue="")]
    print_stdout(
        "\n".join(
            "  ".join(cell + " " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=False)).rstrip()
            for line in (*header_lines, ["-" * width for width in widths], *row_lines)
        )
    )


def track_progress[T](items: Iterable[T], description: str, total: int | None = None) -> Iterator[T]:
    """Iterate over ``items``, with a progress bar on stderr if stderr is a terminal."""
    if not sys.stderr.isatty():
        return iter(items)
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import track

    return iter(track(items, escape(escape_controls(description)), total, console=Console(stderr=True), transient=True))


def format_count(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
