"""Decide from its text whether Jac code attempts a task. The code is neither parsed nor run."""

import builtins
import keyword
import re

_JAC_KEYWORDS = "can disengage edge entry exit glob has here impl node obj report root self spawn visit visitor walker"
_GENERIC_NAMES = frozenset(
    (*keyword.kwlist, *_JAC_KEYWORDS.split(), *vars(builtins), *dir(str), *dir(list), *dir(dict), *dir(set), "Root")
)
_COMMENT_OR_STRING = re.compile(
    r"""(?s)\#\*.*?(?:\*\#|\Z)|\#[^\n]*|(?P<prefix>\b[fFrRbB]{1,2})?(?P<quote>\"\"\"|'''|"|')(?P<text>(?:\\.|[^\\])*?)"""
    r"(?:(?P=quote)|\\?\Z)"
)
_FORMAT_FIELD = re.compile(r"\{([^{}]*)\}")
_NAME = re.compile(r"\b[^\W\d]\w*")
_BOUND_NAMES = re.compile(r"\bfor\b[\s(]*+([\w\s,]{1,80}?)\)?\s+in\b|(?<![\w.])(\w++)\s*+(?::[^=;{}]{1,40})?=(?!=)")
_STATEMENT_PART = re.compile(r"[^;{}]*+[;{}]?")
_DEAD_HEADER = re.compile(r"\s*(?:if|while)[\s(]*+(?:False|0|None|not\s+True)[\s)]*+\{")
_EXIT_STATEMENT = re.compile(r"\s*(?:return|raise|disengage)\b")
_MIN_NAME_OVERLAP = 0.4


def get_reachable_code(code: str) -> str:
    """Return ``code`` without comments, string text, blocks such as ``if False``, and what follows a plain exit."""
    parts: list[str] = []
    depth, dead_depth, is_exiting = 0, None, False
    for part in _STATEMENT_PART.findall(_COMMENT_OR_STRING.sub(_keep_format_fields, code)):
        if dead_depth is None and _DEAD_HEADER.fullmatch(part):
            dead_depth = depth
        if dead_depth is None:
            parts.append(part)
            is_exiting |= depth == 0 and bool(_EXIT_STATEMENT.match(part))
        depth += part.endswith("{") - part.endswith("}")
        if depth == dead_depth:
            dead_depth = None
        if is_exiting and depth == 0 and part.endswith(";"):
            break
    return "".join(parts)


def uses_task_names(code: str, reference: str, program: str) -> bool | None:
    """Return whether ``code`` uses the fields, parameters and types of ``program`` that ``reference`` uses.

    The Dice coefficient of the two sets of names decides, so that listing many common names does not help. Return
    ``None`` if ``reference`` uses none. Both arguments come from `get_reachable_code`.
    """
    declared_names = set(_NAME.findall(_COMMENT_OR_STRING.sub("", program)))
    if not (expected_names := _find_names(reference) & declared_names):
        return None
    local_names = {name for match in _BOUND_NAMES.findall(code) for name in _NAME.findall(" ".join(match))}
    names = _find_names(code) - (local_names - expected_names)
    return 2 * len(names & expected_names) >= _MIN_NAME_OVERLAP * (len(names) + len(expected_names))


def _find_names(code: str) -> set[str]:
    """Return the identifiers of ``code``. A builtin's name counts only as a field, as in ``self.count``."""
    return {*_NAME.findall(code)} - _GENERIC_NAMES | {*re.findall(r"\.\s*+([^\W\d]\w*+)(?!\s*\()", code)}


def _keep_format_fields(match: re.Match[str]) -> str:
    if not match["quote"]:
        return ""
    fields = _FORMAT_FIELD.findall(match["text"]) if "f" in (match["prefix"] or "").lower() else []
    return f'""({", ".join(fields).replace(";", "")})' if fields else '""'
