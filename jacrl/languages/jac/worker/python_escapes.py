"""Find the constructs through which a Jac body runs Python source text."""

import re

from jacrl.languages.jac.worker.tokens import Source

_EVALUATORS = {"exec", "eval", "compile"}
_MODULES = {"builtins", "__builtins__", "runpy", "timeit", "codeop"}


def find_python_escape(source: Source, reference: str) -> str | None:
    """Return the first such construct in ``source`` that the task's own ``reference`` code does not mention."""
    words = ["", *source.get_words(), ""]
    word_triples = list(zip(words, words[1:], words[2:], strict=False))
    declared_names = {
        word for before, word, after in word_triples if before in ("def", "can", "has") or after in ("=", ":")
    }
    imports_from_re = any(before == "from" and word == "re" for before, word, _ in word_triples)
    for token, (before, word, after) in zip(source.tokens, word_triples, strict=True):
        is_evaluator = word in _EVALUATORS and before != "." and word not in declared_names
        if word == "compile" and (imports_from_re or after != "("):
            is_evaluator = False
        if token.kind == "PYNLINE" or word.startswith("::py::"):
            escape = "::py::"
        elif is_evaluator or word.strip("\"'") in _MODULES:
            escape = word.strip("\"'")
        else:
            continue
        if not re.search(rf"(?<![\w.]){escape}(?!\w)", reference):
            return escape
    return None
