"""Choose the block of a completion that contains the answer. The expected output is not used."""

import re
from typing import Any

from jacrl.languages.base import normalize_code
from jacrl.languages.blocks import Block, find_code_blocks
from jacrl.languages.choice import Candidate, Cue, choose_candidate
from jacrl.languages.elision import ELISION, remove_top_level_elisions
from jacrl.languages.jac.outline import apply_edits
from jacrl.languages.jac.worker import internals
from jacrl.languages.jac.worker.declarations import inline_declarations, is_only_declarations
from jacrl.languages.jac.worker.python_escapes import find_python_escape
from jacrl.languages.jac.worker.tokens import Source
from jacrl.languages.jac.worker.unwrap import Form, find_hole, unwrap_unit
from jacrl.languages.markup import extract_answer_text
from jacrl.tasks.task import HOLE, remove_hidden_lines

_IDIOM_POINTS = {
    **dict.fromkeys(("KW_VISIT", "ARROW_R", "KW_SPAWN", "KW_DISENGAGE"), 3),
    **dict.fromkeys(("KW_REPORT", "KW_HERE", "KW_WALKER", "KW_NODE", "KW_EDGE"), 2),
    **dict.fromkeys(("KW_CAN", "KW_HAS", "KW_OBJECT"), 1),
}
MAX_CODE_TOKENS = 10_000
_APPROXIMATE_TOKEN = re.compile(r"\w+|\S")
_PLACEHOLDERS = {HOLE, "...", "pass", ";"}
_LOOKS_LIKE_CODE = re.compile(r"[;{}=]|\w\(|-->|^\s*(?:return|visit|report|disengage)\b", re.MULTILINE)
_MAY_DECLARE = re.compile(r"\b(?:import|glob|def|impl|obj|node|edge|walker|class|enum)\b")
_ELIDED = "#<elided>"  # a comment, which the lexer skips
_EDGE_ELISIONS = re.compile(rf"\A(?:\s*+{_ELIDED}.*\n?)+|(?:\n[ \t]*+{_ELIDED}.*)+\Z")


def read_body(before: str, after: str, completion: str, refbody: str) -> dict[str, Any]:
    """Return the fields of a ``Extraction`` for the hole between ``before`` and ``after``.

    ``refbody`` is used only to determine which escapes to Python the task itself uses.
    """
    all_blocks = _find_jac_blocks(completion)
    if not (blocks := _limit_tokens(all_blocks, refbody)):
        return _build_oversized_reading(all_blocks[0]) if all_blocks else _build_reading(None, completion)
    texts = [_comment_out_elisions(remove_hidden_lines(block.text)) for block in blocks]
    unwrapped_bodies = [
        (_restore_inner_elisions(body), form) for body, form in (unwrap_unit(before, after, text) for text in texts)
    ]
    index = _choose_body(blocks, unwrapped_bodies, before + HOLE + after) if len(blocks) > 1 else 0
    body, form = unwrapped_bodies[index]
    if form == Form.FOREIGN:  # such as an echo that was truncated before the hole
        return {"body": body, "has_code": False}
    sources = [text for text in (*texts[:index], *texts[index + 1 :], texts[index]) if _MAY_DECLARE.search(text)]
    if sources and (len(blocks) > 1 or normalize_code(texts[index]) != body or "glob" in body):
        body = inline_declarations(body, sources, find_hole(before, after))
    return _build_reading(body, completion, f"{before}{refbody}{after}")


def read_file(completion: str, refbody: str) -> dict[str, Any]:
    """Return the fields of a ``Extraction`` for a whole file: the final answer among the blocks that declare most."""
    all_blocks = _find_jac_blocks(completion)
    if not (blocks := _limit_tokens(all_blocks, refbody)) and all_blocks:
        return _build_oversized_reading(all_blocks[0])
    texts, index = [normalize_code(remove_top_level_elisions(block.text)) for block in blocks], 0
    if len(blocks) > 1:
        declaration_counts = [
            sum(brace_block.kind not in ("", "entry") for brace_block in Source(text).find_blocks()) for text in texts
        ]
        candidates = [
            Candidate(
                text, block.cue, (2 * count > max(declaration_counts), _can_parse(text)), (count, block.confidence)
            )
            for block, text, count in zip(blocks, texts, declaration_counts, strict=True)
        ]
        index = choose_candidate(candidates)
    return _build_reading(texts[index] if blocks else None, completion, refbody)


def _choose_body(blocks: list[Block], unwrapped_bodies: list[tuple[str, Form]], template: str) -> int:
    candidates, follows_named_unit = [], False
    for block, (body, form) in zip(blocks, unwrapped_bodies, strict=True):
        source = Source(body)
        is_code = bool(_LOOKS_LIKE_CODE.search(body)) and _has_content(source) and form > Form.FOREIGN
        # Bare code after the named unit is a usage example, unless its cue is COMPLETE or CORRECTION.
        is_eligible = is_code and (form == Form.NAMED or not follows_named_unit or block.cue > Cue.NONE)
        follows_named_unit |= is_code and form == Form.NAMED and block.cue != Cue.SECONDARY
        is_parsable = is_eligible and _can_parse(f"with entry {{\n{body}\n}}")
        has_statements = is_eligible and (form == Form.NAMED or not is_only_declarations(source))
        fitness = is_eligible, has_statements, is_parsable and block.confidence > 1, block.confidence > 1
        is_helper = form == Form.BARE and body != normalize_code(block.text) and _is_called_elsewhere(block, blocks)
        candidates.append(
            Candidate(body, Cue.SECONDARY if is_helper else block.cue, fitness, (form, block.confidence, is_parsable))
        )
    return choose_candidate(candidates, template)


def _is_called_elsewhere(block: Block, blocks: list[Block]) -> bool:
    """Return whether ``block`` is a function that another block calls without defining it."""
    name = re.search(r"\bdef\s+(\w+)", block.text)
    others = (other.text for other in blocks if other is not block and other.cue != Cue.SECONDARY)
    return bool(name) and any(name and f"{name[1]}(" in text and f"def {name[1]}" not in text for text in others)


def _can_parse(text: str) -> bool:
    return internals.parse_module(text) is not None


def _comment_out_elisions(code: str) -> str:
    """Turn each line such as ``...`` between statements into a comment, so that the units around it can be found."""
    if "..." not in code and "…" not in code:
        return code
    edits, position, is_in_string, ends_statement = [], 0, False, True
    for line in code.split("\n"):
        if ends_statement and not is_in_string and ELISION.fullmatch(line):
            start = position + len(line) - len(line.lstrip())
            edits.append((start, start, _ELIDED))
        elif line.strip() and not line.lstrip().startswith("#"):
            is_in_string ^= (line.count('"""') + line.count("'''")) % 2 == 1
            ends_statement = not line.rstrip().endswith((",", "(", "["))
        position += len(line) + 1
    return apply_edits(code, edits)


def _restore_inner_elisions(body: str) -> str:
    """Remove leading and trailing elisions, which represent the template. Restore the others, which are omissions."""
    if _ELIDED not in body:
        return body
    return (normalize_code(_EDGE_ELISIONS.sub("", body)) or body).replace(_ELIDED, "")


def _find_jac_blocks(completion: str) -> list[Block]:
    return [
        block for block in find_code_blocks(completion) if block.confidence == 3 or _LOOKS_LIKE_CODE.search(block.text)
    ]


def _limit_tokens(blocks: list[Block], refbody: str) -> list[Block]:
    """Return the blocks that fit in the token budget. Jac's lexer and parser take seconds on larger input."""
    budget, selected_blocks = MAX_CODE_TOKENS + 4 * len(_APPROXIMATE_TOKEN.findall(refbody)), []
    for block in blocks:
        if (token_count := len(_APPROXIMATE_TOKEN.findall(block.text))) <= budget:
            selected_blocks.append(block)
            budget -= token_count
    return selected_blocks


def _build_oversized_reading(block: Block) -> dict[str, Any]:
    return {"body": block.text, "defect": f"error: the code has more than {MAX_CODE_TOKENS} words and symbols"}


def _has_content(source: Source) -> bool:
    words = source.get_words()
    return HOLE not in words and not _PLACEHOLDERS.issuperset(words)


def _build_reading(body: str | None, completion: str, reference: str = "") -> dict[str, Any]:
    if body is None:
        return {"body": extract_answer_text(completion).strip(), "has_code": False}
    source = Source(body)
    depths = source.compute_depths()
    defect = ""
    if min(depths) < 0:
        defect = "error: the body closes a block that it did not open"
    elif depths[-1] > 0:
        defect = "error: the body leaves a block open: a '}' is missing"
    elif source.lex_error_count:
        defect = "error: the body has an unfinished string or comment, or a character that Jac does not allow"
    elif escape := find_python_escape(source, reference):
        defect = f"error: the body runs Python source through {escape}, so it is not Jac; write it in Jac"
    idiom_points = sum(_IDIOM_POINTS.get(token.kind, 0) for token in source.tokens)
    has_code = bool(defect) or not {HOLE, ";"}.issuperset(source.get_words())
    return {"body": body, "has_code": has_code, "idiom_points": idiom_points, "defect": defect}
