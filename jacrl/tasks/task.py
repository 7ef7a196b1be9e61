"""The ``Task`` record, and the markers that delimit holes and hidden lines."""

import hashlib
import json
import re
from dataclasses import dataclass, replace

from jacrl.tasks.prompt import DEFAULT_SYSTEM_PROMPT, build_messages, build_request, fence_code

HOLE = "__HOLE__"
SPLITS = ("train", "dev", "holdout")
HOLDOUT_SHARE, DEV_SHARE = 0.3, 0.1
MARKER = re.compile(r"\s*(?:#|//)\s*(?P<edge>>>>|<<<)\s*(?P<name>HOLE|FILE|HIDDEN)\b(?P<rest>.*)")


@dataclass(frozen=True)
class Task:
    """A program with a hole, the reference text for the hole, and the expected output."""

    id: str
    instruction: str
    template: str
    """The whole driver, hidden lines included, with the hole replaced by a line that reads ``__HOLE__``."""
    hole_line: int
    """The 0-based index of the hole's line in ``template``. Strings and comments may also contain ``__HOLE__``."""
    refbody: str = ""
    expected_stdout: str = ""
    family: str = "general"
    source: str = ""
    split: str = "train"
    track: str = "jac-hole"
    files: tuple[tuple[str, str], ...] = ()
    """(relative path, text) of the local modules that the driver imports."""
    toolchain: str = ""
    """The toolchain that captured ``expected_stdout``."""
    notes: str = ""
    """Retrieved API reference for the prompt; empty without retrieval."""
    system: str = DEFAULT_SYSTEM_PROMPT
    examples: tuple[tuple[str, str], ...] = ()
    """The (request, answer) pairs that the prompt shows before this task's request."""

    @property
    def cluster(self) -> str:
        """The independent sampling unit in statistics: ``source``, or ``id`` if ``source`` is empty."""
        return self.source or self.id

    @property
    def fingerprint(self) -> str:
        """A digest of every field that a grade depends on."""
        fields = self.track, self.instruction, self.template, self.files, self.refbody, self.expected_stdout
        return hashlib.sha256(json.dumps(fields).encode()).hexdigest()[:16]

    @property
    def around_hole(self) -> tuple[str, str]:
        """The template before ``__HOLE__`` (ending in the hole's indentation) and after it."""
        lines = self.template.split("\n")
        indent = lines[self.hole_line].partition(HOLE)[0]
        return "\n".join([*lines[: self.hole_line], indent]), "\n".join(["", *lines[self.hole_line + 1 :]])

    @property
    def visible_template(self) -> str:
        """The template as a prompt shows it: without the hidden lines."""
        return remove_hidden_lines(self.template)

    @property
    def request(self) -> str:
        """The user message without notes. It contains no hidden line, refbody or expected output."""
        return build_request(self.track, self.visible_template, self.instruction)

    @property
    def messages(self) -> list[dict[str, str]]:
        """The prompt, as chat messages."""
        return build_messages(self.request, self.system, self.examples, self.notes)

    @property
    def answer(self) -> str:
        """The refbody as a completion: the SFT target."""
        return self.as_answer(self.refbody)

    def reset_prompt(self) -> "Task":
        """Return this task with the default system prompt, and without notes or examples."""
        return replace(self, notes="", system=DEFAULT_SYSTEM_PROMPT, examples=())

    def as_answer(self, body: str) -> str:
        """Return ``body`` in the code fence that the prompt requests."""
        return fence_code(self.track, body)


def remove_hidden_lines(text: str) -> str:
    """Return ``text`` without its HIDDEN sections and their markers."""
    visible_lines, is_hidden = [], False
    for line in text.split("\n"):
        marker = MARKER.match(line)
        if marker and marker["name"] == "HIDDEN":
            is_hidden = marker["edge"] == ">>>"
        elif not is_hidden:
            visible_lines.append(line)
    return "\n".join(visible_lines)
