"""Jac source as tokens with character positions, and the blocks that they form."""

import itertools
from dataclasses import dataclass, field
from typing import NamedTuple

from jacrl.languages.jac.worker import internals

UNIT_KINDS = ("can", "def", "impl", "entry")
_ARCHETYPES = ("obj", "node", "edge", "walker", "class", "enum")
_MODIFIERS = ("async", "static", "override", "abs", "sv")
_OPENING_BRACKETS, _CLOSING_BRACKETS = ("LPAREN", "LSQUARE"), ("RPAREN", "RSQUARE")


class Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int


@dataclass
class Block:
    """A header and its braces. ``first``, ``opening`` and ``closing`` are token indices."""

    first: int
    opening: int
    closing: int
    """One past the last token if the block is never closed."""
    parent: "Block | None"
    kind: str = ""
    """A unit's or an archetype's keyword, ``entry`` for ``with entry``; empty for any other block."""
    names: tuple[str, ...] = ()

    @property
    def path(self) -> tuple[str, ...]:
        """The qualified name, which an inline unit shares with its ``impl``."""
        return (*(self.parent.path if self.parent else ()), *self.names)

    @property
    def ancestors(self) -> list["Block"]:
        return [self.parent, *self.parent.ancestors] if self.parent else []


@dataclass
class Source:
    """Lexed text. Its blocks come from tokens, so they are found in code that does not parse."""

    text: str
    tokens: list[Token] = field(init=False)
    comments: list[Token] = field(init=False)

    def __post_init__(self) -> None:
        tokens, comments, self.lex_error_count = internals.lex_source(self.text)
        self.tokens = [
            Token(token.kind._name_, token.value, token.loc.pos_start, token.loc.pos_end) for token in tokens
        ]
        self.comments = [Token("COMMENT", comment.value, comment.pos_start, comment.pos_end) for comment in comments]
        if not self.text.isascii():
            byte_offsets = itertools.accumulate((len(char.encode()) for char in self.text), initial=0)
            positions, length = {offset: position for position, offset in enumerate(byte_offsets)}, len(self.text)
            for token_list in (self.tokens, self.comments):
                token_list[:] = [
                    Token(kind, text, positions.get(start, length), positions.get(end, length))
                    for kind, text, start, end in token_list
                ]

    def get_words(self, start: int = 0, stop: int | None = None) -> list[str]:
        return [token.text for token in self.tokens[start:stop]]

    def get_text_between(self, before: int, after: int) -> str:
        """Return the text strictly between the token indices ``before`` and ``after``; either may be out of range."""
        start = self.tokens[before].end if before >= 0 else 0
        return self.text[start : self.tokens[after].start if after < len(self.tokens) else None]

    def compute_depths(self) -> list[int]:
        """Return the brace depth before each token, followed by the depth at the end."""
        steps = ((token.kind == "LBRACE") - (token.kind == "RBRACE") for token in self.tokens)
        return list(itertools.accumulate(steps, initial=0))

    def find_blocks(self) -> list[Block]:
        """Return a block for each pair of braces, in opening order."""
        blocks: list[Block] = []
        stack: list[tuple[Block, int]] = []
        first = bracket_depth = 0
        for index, token in enumerate(self.tokens):
            if token.kind == "LBRACE":
                header = [] if bracket_depth else self.tokens[first:index]
                blocks.append(
                    Block(first, index, len(self.tokens), stack[-1][0] if stack else None, *_parse_header(header))
                )
                stack.append((blocks[-1], bracket_depth))
                first, bracket_depth = index + 1, 0
            elif token.kind == "RBRACE":
                first, bracket_depth = index + 1, 0
                if stack:
                    block, bracket_depth = stack.pop()
                    block.closing = index
                    first = block.first if bracket_depth else first  # braces in a default value are part of a header
            elif token.kind == "SEMI":
                first, bracket_depth = index + 1, 0
            else:
                bracket_depth = max(
                    0, bracket_depth + (token.kind in _OPENING_BRACKETS) - (token.kind in _CLOSING_BRACKETS)
                )
        return blocks

    def get_line_indent(self, index: int) -> int:
        """Return the indentation width of the line that contains the token at ``index``."""
        line = self.text[self.text.rfind("\n", 0, self.tokens[index].start) + 1 : self.tokens[index].end].expandtabs(4)
        return len(line) - len(line.lstrip())


def split_at_commas(tokens: list[Token]) -> list[list[Token]]:
    """Return the non-empty runs of ``tokens`` between the commas that are outside all brackets."""
    parts: list[list[Token]] = [[]]
    depth = 0
    for token in tokens:
        depth += (token.kind in (*_OPENING_BRACKETS, "LBRACE")) - (token.kind in (*_CLOSING_BRACKETS, "RBRACE"))
        if token.kind == "COMMA" and depth == 0:
            parts.append([])
        else:
            parts[-1].append(token)
    return [part for part in parts if part]


def read_parameters(header: list[Token]) -> list[str]:
    """Return the parameter names in the first parentheses after a unit's keyword, without ``self``."""
    keyword = next((index for index, token in enumerate(header) if token.text in UNIT_KINDS[:3]), len(header))
    start = next((index for index in range(keyword, len(header)) if header[index].kind == "LPAREN"), len(header))
    depths = itertools.accumulate((token.kind == "LPAREN") - (token.kind == "RPAREN") for token in header[start:])
    length = next((index for index, depth in enumerate(depths) if depth == 0), 0)
    parts = split_at_commas(header[start + 1 : start + length])
    names = (next((token.text for token in part if token.text not in ("*", "**", "/")), "self") for part in parts)
    return [name for name in names if name != "self"]


def _parse_header(header: list[Token]) -> tuple[str, tuple[str, ...]]:
    """Return the kind and the names that a block's ``header`` declares."""
    words = [token.text for token in header]
    is_decorated = False
    for index, word in enumerate(words):
        rest = words[index + 1 :]
        if word == "with" and rest[:1] == ["entry"]:
            return "entry", ("with entry",)
        if word in (*UNIT_KINDS[:3], *_ARCHETYPES) and rest and rest[0] not in ("=", ".", "(", ",", ")"):
            rest = rest[2:] if rest[0] == ":" else rest  # an access tag
            names = rest[:1]
            while rest[2 * len(names) - 1 : 2 * len(names)] == ["."]:
                names.append("".join(rest[2 * len(names) : 2 * len(names) + 1]))
            return word, tuple(name.lstrip("`") for name in names)
        is_decorated = is_decorated or word == "@"
        if not (is_decorated or header[index].kind == "STRING" or word in _MODIFIERS):
            break
    return "", ()
