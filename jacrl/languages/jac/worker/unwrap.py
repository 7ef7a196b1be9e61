"""Reduce a unit, an archetype or an echoed file to the statements of the hole."""

import functools
import re
from enum import IntEnum

from rapidfuzz.distance import Indel

from jacrl.languages.base import normalize_code
from jacrl.languages.jac.worker.tokens import UNIT_KINDS, Block, Source, Token, read_parameters
from jacrl.tasks.task import HOLE, MARKER

# Outside any block, these show that the text is a body (which may redefine its unit's name) and not a file.
_BODY_TOKEN_KINDS = {"KW_RETURN", "KW_YIELD", "KW_SELF", "KW_HERE", "KW_VISIT", "KW_REPORT", "KW_DISENGAGE"}
_MIN_ECHO_SIMILARITY = 0.6
_PREAMBLE = re.compile(r"(?:\s|#\*.*?\*#|#[^\n]*|(?:import|glob)\b[^\n]*)*+", re.DOTALL)
# A unit as Python would write it, with a colon and an indented body.
_INDENTED_UNIT = re.compile(
    r"^([ \t]*+)(?P<header>(?:\w+ )?(?:def|can|impl) (?:\w+\.)*(?P<name>\w+)(?:\(.*\))?[^(){};\n]*:) *\n"
    r"(?P<body>(?:\1[ \t].*\n?|\n)+)",
    re.MULTILINE,
)


class Form(IntEnum):
    """The confidence that a piece of code is meant for the hole."""

    FOREIGN = 0
    """Declarations, none of which contains the hole."""
    BARE = 1
    """Statements, or a single unit with another name."""
    NAMED = 2


class Hole:
    """The location and context of the hole in its visible template."""

    def __init__(self, before: str, after: str) -> None:
        self.source = source = Source(before + HOLE + after)
        hole_index = next(
            (index for index, token in enumerate(source.tokens) if token.start >= len(before)), len(source.tokens)
        )
        blocks, depths = source.find_blocks(), source.compute_depths()
        enclosing_blocks = [block for block in blocks if block.opening < hole_index < block.closing]
        self.unit = next((block for block in reversed(enclosing_blocks) if block.kind in UNIT_KINDS), None)
        self.path = self.unit.path if self.unit else ()
        self.header = source.get_words(self.unit.first, self.unit.opening) if self.unit else []
        self.parameters = _read_unit_parameters(source, self.unit) if self.unit else []
        self.words, self.following_words = set(source.get_words()), source.get_words(hole_index + 1)
        self.declared_names = {block.path[0] for block in blocks if block.path}
        self.same_name_units = [
            source.get_words(block.first, block.closing)
            for block in blocks
            if block.path[-1:] == self.path[-1:] and block.kind in UNIT_KINDS and block is not self.unit
        ]
        spans = [
            (block.opening + 1, block.closing)
            for block in enclosing_blocks[enclosing_blocks.index(self.unit) if self.unit else 0 :]
        ]
        self.contexts = [
            (
                source.get_words(start, hole_index),
                source.get_words(hole_index + 1, stop),
                depths[hole_index] - depths[start],
            )
            for start, stop in (spans if self.unit else [(0, len(source.tokens)), *spans])
        ]
        """(words before, words after, brace depth) of the hole: within its unit, then within each inner block."""
        self.inner_block_headers = [
            source.get_words(block.first, block.opening + 1)
            for block in enclosing_blocks
            if self.unit in block.ancestors
        ]


def _read_unit_parameters(source: Source, unit: Block) -> list[str]:
    """Return the parameter names of ``unit``; for an ``impl`` without a signature, those of its declaration."""
    words, header = source.get_words(), source.tokens[unit.first : unit.opening]
    if unit.kind == "impl" and "(" not in words[unit.first : unit.opening]:
        starts = (index for index in range(len(words)) if words[index : index + 3] == ["def", unit.path[-1], "("])
        header = source.tokens[next(starts, len(words)) :]
    return read_parameters(header)


find_hole = functools.lru_cache(maxsize=512)(Hole)


def unwrap_unit(before: str, after: str, code: str) -> tuple[str, Form]:
    """Return the statements in ``code`` for the hole between ``before`` and ``after``, and their ``Form``."""
    source = Source(code)
    if (marked_text := _extract_marked_text(source)) is not None:
        return unwrap_unit(before, after, marked_text)[0], Form.NAMED
    blocks, depths = source.find_blocks(), source.compute_depths()
    if blocks and _is_braced_body(source, blocks[0]):
        return unwrap_unit(before, after, _extract_text(source, 1, blocks[0].closing))
    declared_blocks = [block for block in blocks if block.kind and all(outer.kind for outer in block.ancestors)]
    indented_units = list(_INDENTED_UNIT.finditer(code))
    fills_block = before.rstrip().endswith("{") and after.lstrip().startswith("}")
    if fills_block and not blocks and not indented_units and min(depths) == 0:
        return normalize_code(code), Form.BARE  # nothing could be an echo, so the template need not be lexed
    hole = find_hole(before, after)
    token_starts = {token.start for token in source.tokens}
    for match in indented_units:
        if match["name"] in (*hole.path[-1:], HOLE) and match.start("header") in token_starts:
            body = Source(match["body"])
            statements = _extract_text(body, *_trim_echo(hole, body, body.compute_depths()))
            return _bind_parameters(hole, Source(match["header"]).tokens, statements), Form.NAMED
    unit, form = None, Form.BARE
    if declared_blocks and hole.unit and not _is_body(source, depths, declared_blocks):
        unit, form = _find_unit(hole, source, declared_blocks)
    if unit is None:
        span = _trim_echo(hole, source, depths)
        return _extract_text(source, *span), form if span == (0, len(source.tokens)) else Form.BARE
    start, stop = unit.opening + 1, unit.closing if depths[-1] == 0 else _find_closing_by_indent(source, unit)
    statements = _extract_text(source, *_trim_context(hole, source, depths, start, stop))
    return _bind_parameters(hole, source.tokens[unit.first : unit.opening], statements), form


def _is_braced_body(source: Source, block: Block) -> bool:
    return block.opening == 0 and block.closing == len(source.tokens) - 1 and ";" in source.get_words()


def _bind_parameters(hole: Hole, header: list[Token], statements: str) -> str:
    """Return ``statements`` after an assignment of the template's parameters to the names that ``header`` gave them."""
    names = read_parameters(header)
    if len(names) != len(hole.parameters) or names == hole.parameters:
        return statements
    used_names = set(Source(statements).get_words())
    renamed = {
        name: template_name
        for name, template_name in zip(names, hole.parameters, strict=True)
        if name != template_name and name in used_names
    }
    if not renamed:
        return statements
    targets, values = (", ".join(side) for side in (renamed, renamed.values()))
    return f"{targets} = {values};\n{statements}" if len(renamed) == 1 else f"({targets}) = ({values});\n{statements}"


def _extract_marked_text(source: Source) -> str | None:
    markers = [
        (comment, marker["edge"])
        for comment in source.comments
        if (marker := MARKER.match(comment.text)) and marker["name"] == "HOLE"
    ]
    if [edge for _, edge in markers] != [">>>", "<<<"]:
        return None
    return source.text[markers[0][0].end : markers[1][0].start]


def _is_body(source: Source, depths: list[int], declared_blocks: list[Block]) -> bool:
    header_indices = {index for block in declared_blocks for index in range(block.first, block.opening)}
    top_level_kinds = (
        token.kind for index, token in enumerate(source.tokens) if depths[index] == 0 and index not in header_indices
    )
    return min(depths) == 0 and not _BODY_TOKEN_KINDS.isdisjoint(top_level_kinds) and declared_blocks[0].kind == "def"


def _find_unit(hole: Hole, source: Source, declared_blocks: list[Block]) -> tuple[Block | None, Form]:
    units = [block for block in declared_blocks if block.kind in UNIT_KINDS]

    def has_matching_path(block: Block) -> bool:
        path = block.path[1:] if block.path[0] not in hole.words | {"with entry"} else block.path  # a renamed owner
        return block.names == (HOLE,) or (bool(path) and hole.path[-len(path) :] == path)

    def score_similarity(block: Block) -> tuple[float, ...]:
        prefix, suffix, _ = hole.contexts[0]
        words = source.get_words(block.first, block.closing)
        header_similarity = Indel.normalized_similarity(source.get_words(block.first, block.opening), hole.header)
        context_similarity = Indel.similarity(words, prefix + suffix)
        return (
            len(block.path),
            words not in hole.same_name_units,
            HOLE not in source.get_words(block.opening, block.closing),
            header_similarity,
            context_similarity,
        )

    if matching_units := [block for block in units if block.names and has_matching_path(block)]:
        unit = max(matching_units, key=score_similarity)
        return unit, Form.BARE if unit.kind == "entry" and len(declared_blocks) == 1 else Form.NAMED
    outermost = [block for block in units if not any(outer.kind in UNIT_KINDS for outer in block.ancestors)]
    is_only_unit = len(declared_blocks) == 1 + len(outermost[0].ancestors) if len(outermost) == 1 else False
    spans_source = (
        _PREAMBLE.fullmatch(source.get_text_between(-1, declared_blocks[0].first))
        and declared_blocks[0].closing >= len(source.tokens) - 1
    )
    if (
        len(outermost) > 1 and declared_blocks[-1].closing >= len(source.tokens) - 1
    ):  # a renamed unit beside its helpers
        called_names = {word for block in outermost for word in source.get_words(block.opening, block.closing)}
        callers = [block for block in outermost if block.path[-1] not in called_names]
        if len(callers) == 1 and hole.words.isdisjoint(block.path[-1] for block in outermost):
            return callers[0], Form.BARE
    if is_only_unit and spans_source and "".join(outermost[0].path[-1:]) not in hole.words:
        return outermost[0], Form.BARE
    first = declared_blocks[0]
    is_echo = first.path[0] in hole.declared_names and (first.kind != "def" or source.tokens[-1].kind != "SEMI")
    return None, Form.FOREIGN if is_echo or first.kind in ("can", "impl", "entry") else Form.BARE


def _find_closing_by_indent(source: Source, unit: Block) -> int:
    """Return the index of the first ``}`` indented no further than the header of ``unit``, for unbalanced braces."""
    indent = source.get_line_indent(unit.first)
    for index in range(unit.opening + 1, len(source.tokens)):
        starts_line = source.tokens[index].kind == "RBRACE" and "\n" in source.get_text_between(index - 1, index)
        if starts_line and source.get_line_indent(index) <= indent:
            return max(index, unit.closing) if source.get_line_indent(unit.opening + 1) <= indent else index
    return unit.closing


def _trim_context(hole: Hole, source: Source, depths: list[int], start: int, stop: int) -> tuple[int, int]:
    """Narrow a unit's body to a partial hole, at the boundaries where each side best matches the template."""
    prefix, suffix, depth = hole.contexts[0]
    if not prefix and not suffix:
        return start, stop
    words = source.get_words()
    boundaries = [
        index
        for index in range(start, stop + 1)
        if depths[index] == depths[start] + depth and words[index - 1] in (";", "{", "}", ":")
    ]
    left = _find_best_boundary(
        [(index, words[start:index]) for index in boundaries if index - start <= 2 * len(prefix) + 16], prefix
    )
    right_boundaries = [
        index for index in reversed(boundaries) if index >= (left or start) and stop - index <= 2 * len(suffix) + 16
    ]
    right = _find_best_boundary([(index, words[index:stop]) for index in right_boundaries], suffix)
    if depth and (left is None or right is None):
        return _trim_echo(hole, source, depths, start, stop)
    return start if left is None else left, stop if right is None else right


def _find_best_boundary(candidates: list[tuple[int, list[str]]], expected_words: list[str]) -> int | None:
    scored = [(Indel.normalized_similarity(words, expected_words), boundary) for boundary, words in candidates]
    score, boundary = max(scored, key=lambda pair: pair[0], default=(0.0, 0))
    return boundary if score >= _MIN_ECHO_SIMILARITY else None


def _trim_echo(
    hole: Hole, source: Source, depths: list[int], start: int = 0, stop: int | None = None
) -> tuple[int, int]:
    """Narrow bare statements that repeat the template on both sides of the hole, or continue past the hole."""
    stop = len(source.tokens) if stop is None else stop
    words = source.get_words(start, stop)
    inner_contexts = hole.contexts[len(hole.contexts) - len(hole.inner_block_headers) :]
    wrapped_contexts = [
        ([*header, *words_before], [*words_after, "}"])
        for header, (words_before, words_after, _) in zip(hole.inner_block_headers, inner_contexts, strict=True)
    ]
    for prefix, suffix in sorted(
        [context[:2] for context in hole.contexts] + wrapped_contexts, key=lambda context: -len(context[0] + context[1])
    ):
        end = len(words) - len(suffix)
        if (prefix or suffix) and len(prefix) < end and words[: len(prefix)] == prefix and words[end:] == suffix:
            return start + len(prefix), start + end
    if -1 in depths[start:stop] and "}" in hole.following_words:
        boundary = max(start, depths.index(-1, start) - 1 - hole.following_words.index("}"))
        rest = source.get_words(boundary, stop)
        if set(rest) != {"}"} and rest == hole.following_words[: len(rest)]:
            return start, boundary
    return start, stop


def _extract_text(source: Source, start: int, stop: int) -> str:
    first_line, newline, rest = source.get_text_between(start - 1, stop).partition("\n")
    if start == 0 or not first_line.strip():
        return normalize_code(first_line + newline + rest)
    return f"{first_line.strip()}\n{normalize_code(rest)}".strip()  # the first statement shares a line with the brace
