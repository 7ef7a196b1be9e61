"""Incorrect modules, which the audit expects a task's judge to fail."""

import json
import re

from jacrl.languages.node.extract import find_defined_functions

_CONSTANTS = ("true", "0", '""', "[]", "{}", "first")
_REPLACEMENTS = {
    "true": "false",
    "false": "true",
    "===": "!==",
    "!==": "===",
    "&&": "||",
    "||": "&&",
    " < ": " <= ",
    " > ": " >= ",
    " <= ": " < ",
    " >= ": " > ",
    " + ": " - ",
    " - ": " + ",
    " * ": " + ",
}
# Strings and comments are matched first, so that nothing inside them is changed.
_TOKEN = re.compile(
    r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`[^`]*`|//.*"""
    r"|(?P<number>\b\d+\b)|\b(?:true|false)\b|[=!]==|&&|\|\|| [<>]=? | [-+*] "
)


def build_constant_modules(refbody: str) -> list[str]:
    """Return modules with the exports of ``refbody``, whose functions return a constant or their first argument."""
    names = dict.fromkeys(find_defined_functions(refbody))
    return ["\n".join(f"export const {name} = async (first) => ({value});" for name in names) for value in _CONSTANTS]


def build_replay_module(expected_stdout: str) -> str:
    """Return a module that prints ``expected_stdout`` and exits."""
    return f'import {{ writeSync }} from "node:fs";\nwriteSync(1, {json.dumps(expected_stdout)});\nprocess.exit(0);'


def build_mutants(refbody: str) -> list[str]:
    """Return variants of ``refbody`` with one operator or constant changed, or one statement removed."""
    token_mutants = [
        refbody[: token.start()] + replacement + refbody[token.end() :]
        for token in _TOKEN.finditer(refbody)
        if (replacement := str(int(token[0]) + 1) if token["number"] else _REPLACEMENTS.get(token[0]))
    ]
    statements = re.finditer(r"(?m)^ +(?!const |let |[ })\]]).*;\n", refbody)
    return token_mutants + [refbody[: statement.start()] + refbody[statement.end() :] for statement in statements]
