"""The driver format: a complete program with one marked hole."""

import difflib
import hashlib
import re
from dataclasses import replace
from pathlib import Path

from jacrl.errors import JacrlError
from jacrl.io.files import read_text
from jacrl.languages import find_track
from jacrl.languages.base import normalize_code, splice_body, strip_trailing_spaces
from jacrl.tasks.storage import SAFE_ID
from jacrl.tasks.task import HOLE, MARKER, Task

NEEDS_INSTRUCTION = "TODO"
MAX_DRIVER_BYTES = 1 << 20
_KEYS = ("id", "instruction", "family", "source")
_KEY_PATTERN = re.compile(r'(?:^|(?<="))\s*(\w+)\s*=\s*"')
_MARKER_LIKE = re.compile(
    r"(?:#|//|/\*)(?P<before>[\s#/*<>]*+)(?P<word>\w++(?: \w++(?!=))?)(?P<after>[\s#/*<>:]*+)"
    r"(?:$|(?:id|instruction)\s*=)"
)


class MissingHoleError(JacrlError):
    """The file has no hole, which is an error unless a driver imports it."""


def read_driver(path: Path, family: str = "general") -> Task:
    """Parse the driver at ``path`` into a task without expected output. The marker can override ``family``."""
    if path.is_file() and path.stat().st_size > MAX_DRIVER_BYTES:
        raise JacrlError(f"{path}:1: larger than {MAX_DRIVER_BYTES} bytes, the limit for a driver")
    lines = strip_trailing_spaces(read_text(path)).split("\n")
    start, end, marker = find_hole(path, lines)
    location = f"{path}:{start + 1}"
    attributes = read_attributes(location, marker["rest"].strip())
    for key in ("id", "instruction"):
        if not attributes.get(key, "").strip():
            raise JacrlError(f'{location}: the marker has no {key}; add {key}="..."')
    if not SAFE_ID.fullmatch(attributes["id"]):
        raise JacrlError(f"{location}: unsafe id {attributes['id']!r}; use up to 120 letters, digits, '_', '-' and '.'")
    if not (track := find_track(path.suffix, marker["name"])):
        raise JacrlError(f"{location}: no track takes a {marker['name']} marker in a {path.suffix} file")
    if not (refbody := normalize_code("\n".join(lines[start + 1 : end]))):
        raise JacrlError(f"{location}: the hole is empty; put the gold body between the markers")
    template = build_template(lines, start, end).rstrip() + "\n"
    fields = {"family": family, **{key: value.strip() for key, value in attributes.items() if value.strip()}}
    task = Task(fields["id"], fields["instruction"], template.lstrip("\n"), 0, refbody, family=fields["family"])
    task = replace(task, track=track, hole_line=start - (len(template) - len(task.template)))
    # Drivers with different holes in the same program get the same default source.
    digest = hashlib.sha256("".join(splice_body(task, refbody).split()).encode()).hexdigest()
    return replace(task, source=fields.get("source", f"program-{digest[:8]}"))


def build_template(lines: list[str], first: int, last: int) -> str:
    """Return the template in which one ``__HOLE__`` line replaces the lines ``first`` to ``last``, inclusive."""
    indent = lines[first].removesuffix(lines[first].lstrip())
    return "\n".join([*lines[:first], indent + HOLE, *lines[last + 1 :]])


def build_hole_marker(**attributes: str) -> str:
    """Return the opening marker line of a hole with ``attributes``."""
    return "# >>>HOLE " + " ".join(f'{key}="{value.replace('"', '\\"')}"' for key, value in attributes.items())


def find_marker_line(path: Path) -> int:
    """Return the 1-based line number of a driver's opening marker."""
    return find_hole(path, read_text(path).split("\n"))[0] + 1


def find_hole(path: Path, lines: list[str]) -> tuple[int, int, re.Match[str]]:
    """Return the indices of the opening and closing marker lines, and the match of the opening marker."""
    hole: tuple[int, int, re.Match[str]] | None = None
    open_section: tuple[int, re.Match[str]] | None = None
    for index, line in enumerate(lines):
        if not (marker := MARKER.match(line)):
            if _is_misspelled_marker(line):
                raise JacrlError(
                    f"{path}:{index + 1}: {line.strip()[:80]!r} is not a valid marker; write >>> or <<< and then "
                    "HIDDEN, HOLE or FILE, in a comment on a line of its own"
                )
            continue
        location, name = f"{path}:{index + 1}", marker["name"]
        first = hole[0] if hole else open_section[0] if open_section and open_section[1]["name"] != "HIDDEN" else None
        if marker["edge"] == "<<<":
            if not open_section or open_section[1]["name"] != name:
                raise JacrlError(f"{location}: <<<{name} has no opening marker; add >>>{name} above it")
            hole, open_section = hole if name == "HIDDEN" else (open_section[0], index, open_section[1]), None
        elif name != "HIDDEN" and first is not None:
            raise JacrlError(
                f"{location}: second {name} marker (the first is on line {first + 1}); a driver has one hole"
            )
        elif open_section:
            raise JacrlError(
                f"{location}: >>>{name} inside the section from line {open_section[0] + 1}; close that one first"
            )
        else:
            open_section = (index, marker)
    if open_section:
        raise JacrlError(f"{path}:{open_section[0] + 1}: never closed; add <<<{open_section[1]['name']} below it")
    if not hole:
        raise MissingHoleError(
            f"{path}:1: no hole; put the gold body between '# >>>HOLE id=... instruction=...' and '# <<<HOLE'"
        )
    return hole


def _is_misspelled_marker(line: str) -> bool:
    """Return whether ``line`` ends in a comment of arrows and one word that resembles a marker's name."""
    comment = _MARKER_LIKE.search(line[-2000:])
    if not comment or not re.search("[<>]", comment["before"] + comment["after"]):
        return False
    word = re.sub(
        r"^(?:BEGIN|START|END)[ _]?|[ _](?:BEGIN|START|END|INPUTS?|TESTS?|LINES)$", "", comment["word"].upper()
    )
    return bool(difflib.get_close_matches(word, ("HIDDEN", "HOLE", "FILE"), cutoff=0.75))


def read_attributes(location: str, text: str) -> dict[str, str]:
    """Parse the ``key="value"`` pairs in ``text``. Error messages start with ``location``.

    A value ends at the last quote before the next key, so quotes inside it need no escape.
    """
    keys: dict[str, re.Match[str]] = {}
    for match in _KEY_PATTERN.finditer(text):
        if match[1] in _KEYS and match[1] not in keys:
            keys[match[1]] = match
        elif not keys or next(reversed(keys)) != "instruction":
            raise JacrlError(f"{location}: unknown or repeated key {match[1]!r}; the keys are {', '.join(_KEYS)}")
    ends = [*(match.start() for match in keys.values()), len(text)][1:]
    values = {key: text[match.end() : end] for (key, match), end in zip(keys.items(), ends, strict=True)}
    for key, value in values.items():
        if not value.endswith('"'):
            raise JacrlError(f'{location}: the value of {key} does not end with a quote; write {key}="..."')
    return {key: value[:-1].replace('\\"', '"') for key, value in values.items()}
