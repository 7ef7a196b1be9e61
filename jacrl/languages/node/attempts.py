"""Decide from its text whether a module attempts a task."""

import re
from collections import Counter

from jacrl.languages.node.extract import find_defined_functions

_COMMENT_OR_STRING = re.compile(r"""(?s)//[^\n]*|/\*.*?(?:\*/|\Z)|"(?:\\.|[^"\\\n])*+"?|'(?:\\.|[^'\\\n])*+'?""")
_NAME = re.compile(r"(?<![\w$])[^\W\d][\w$]*")
_KEYWORDS = "async await const default export false from function import let new null return true undefined var"
_EXIT_CALL = re.compile(r"\bprocess\s*\.\s*(?:exit|abort|reallyExit)\b")


def is_attempt(module: str, refbody: str) -> bool:
    """Return false if ``module`` exits where ``refbody`` does not, or reads no parameter, variable or import."""
    code = _COMMENT_OR_STRING.sub("", module)
    if _EXIT_CALL.search(code) and not _EXIT_CALL.search(refbody):
        return False
    excluded_names = {*_KEYWORDS.split(), *find_defined_functions(code)}
    name_counts = Counter(name for name in _NAME.findall(code) if name not in excluded_names)
    return max(name_counts.values(), default=0) > 1 or bool(re.search(r"\.\s*[^\W\d]", code))
