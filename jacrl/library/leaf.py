"""The documentation entry of one API, and its format in a prompt."""

import re
import textwrap
from dataclasses import dataclass

MAX_DOC_CHARACTERS = 320
MAX_EXAMPLE_LINES = 14


@dataclass(frozen=True)
class Leaf:
    """One API: its name, signature, short doc and example."""

    name: str
    signature: str
    doc: str
    example: str = ""

    def render(self) -> str:
        """Return the leaf formatted for a prompt."""
        return f"- {self.signature}\n" + textwrap.indent(f"{self.doc}\n{self.example}".strip("\n"), "  ")


@dataclass(frozen=True)
class Hit:
    """A leaf and its similarity to a query, from 0 (unrelated) to 1."""

    leaf: Leaf
    score: float

    @property
    def name(self) -> str:
        return self.leaf.name


def split_sentences(prose: str) -> list[str]:
    """Split ``prose`` into sentences, with whitespace collapsed."""
    return re.split(r"(?<=[.!?])(?<!e\.g\.)(?<!i\.e\.) (?=[A-Z`*])", " ".join(prose.split()))


def shorten_doc(prose: str) -> str:
    """Return the leading whole sentences of ``prose`` that fit in ``MAX_DOC_CHARACTERS``."""
    doc, *remaining_sentences = split_sentences(prose)
    for sentence in remaining_sentences:
        if len(doc) + len(sentence) >= MAX_DOC_CHARACTERS:
            break
        doc = f"{doc} {sentence}"
    return textwrap.shorten(doc, MAX_DOC_CHARACTERS, placeholder=" ...")


def is_short_example(example: str) -> bool:
    """Return whether ``example`` fits in a prompt. Longer examples are omitted, because truncated code misleads."""
    return len(example.strip().split("\n")) <= MAX_EXAMPLE_LINES
