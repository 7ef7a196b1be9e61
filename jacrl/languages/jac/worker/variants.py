"""Rewrites of a refbody: the forms in which it must pass, and the changes that must fail."""

from collections.abc import Iterator

from jacrl.languages.jac.worker.tokens import UNIT_KINDS, Source

_REPLACEMENTS = {
    "+": "-",
    "-": "+",
    "*": "+",
    "/": "*",
    "//": "*",
    "%": "//",
    "**": "*",
    "+=": "-=",
    "-=": "+=",
    "*=": "+=",
    "/=": "*=",
    "//=": "*=",
    "%=": "//=",
    "==": "!=",
    "!=": "==",
    "<": "<=",
    "<=": "<",
    ">": ">=",
    ">=": ">",
    "is": "is not",
    "is not": "is",
    "and": "or",
    "or": "and",
    "not": "",
    "not in": "in",
    "True": "False",
    "False": "True",
    "-->": "<--",
    "<--": "-->",
    "<-->": "-->",
    "++>": "<++",
    "break": "continue",
    "continue": "break",
}
_TEXT_KINDS = ("F_TEXT", "RF_TEXT", "F_FORMAT", "JSX")


def build_mutants(body: str) -> list[str]:
    """Return variants of ``body`` with one operator replaced, one constant changed or one statement removed."""
    mutants = (body[:start] + text + body[end:] for start, end, text in _iterate_mutations(Source(body)))
    return list(dict.fromkeys(mutants))


def _iterate_mutations(source: Source) -> Iterator[tuple[int, int, str]]:
    for token in source.tokens:
        if token.kind.startswith(_TEXT_KINDS[:2]):
            yield token.end, token.end, "_"
        elif token.kind.startswith(_TEXT_KINDS):
            continue
        elif token.kind == "STRING":
            quote_length = 3 if token.text[:3] in ('"""', "'''") else 1
            yield token.start + quote_length, token.start + quote_length, "_"
        elif token.kind in ("INT", "FLOAT"):
            number = float(token.text) if token.kind == "FLOAT" else int(token.text)
            yield token.start, token.end, str(number + 1)
        elif token.text in _REPLACEMENTS:
            yield token.start, token.end, _REPLACEMENTS[token.text]
    for first, semicolon in _iterate_simple_statements(source):
        if source.tokens[first].text not in ("has", "def", "can", "import"):
            yield source.tokens[first].start, source.tokens[semicolon].start, ""


def _iterate_simple_statements(source: Source) -> Iterator[tuple[int, int]]:
    """Yield the indices of the first token and the semicolon of each statement that contains no block."""
    words, blocks = source.get_words(), source.find_blocks()
    kinds = [token.kind for token in source.tokens]
    literal_openings = {
        block.closing: block.opening for block in blocks if "SEMI" not in kinds[block.opening : block.closing]
    }
    for semicolon in (index for index, kind in enumerate(kinds) if kind == "SEMI"):
        first = semicolon
        while first and (kinds[first - 1] not in ("SEMI", "LBRACE", "RBRACE") or first - 1 in literal_openings):
            first = literal_openings.get(first - 1, first - 1)
        if words[first] in ("case", "default") and ":" in words[first:semicolon]:
            depth = 0
            while depth or words[first] != ":":
                depth += (words[first] in "{[(") - (words[first] in "}])")
                first += 1
            first += 1
        if first < semicolon:
            yield first, semicolon


def wrap_returns(body: str, function: str) -> str:
    """Return ``body`` with ``function`` applied to each value that it returns."""
    source = Source(body)
    for first, semicolon in reversed(list(_iterate_simple_statements(source))):
        if source.tokens[first].kind == "KW_RETURN" and semicolon > first + 1:
            start, end = source.tokens[first].end, source.tokens[semicolon].start
            body = f"{body[:start]} {function}(({body[start:end]})){body[end:]}"
    return body


def build_enclosing_forms(program: str, position: int) -> dict[str, str]:
    """Return the unit and the archetype around ``position``, and the unit converted between inline and ``impl``."""
    source = Source(program)
    tokens = source.tokens
    closed_blocks = [block for block in source.find_blocks() if block.kind and block.closing < len(tokens)]
    enclosing_blocks = [
        block for block in closed_blocks if tokens[block.opening].end <= position <= tokens[block.closing].start
    ]
    units = [block for block in enclosing_blocks if block.kind in UNIT_KINDS]
    if not units:
        return {}
    unit = units[-1]
    forms = {
        name: " " * source.get_line_indent(block.first) + program[tokens[block.first].start : tokens[block.closing].end]
        for name, block in (("archetype", enclosing_blocks[0]), ("unit", unit))
        if name == "unit" or block is not unit
    }
    header = source.get_words(unit.first, unit.opening)
    if unit.kind != "entry" and len(units) == 1 and unit.names[-1] in header:
        name_index = unit.first + header.index(unit.names[-1], header.index(unit.kind))
        rest = program[tokens[name_index].end : tokens[unit.closing].end]
        if unit.kind == "impl":
            forms["inline"] = f"{'can' if tokens[name_index + 1].text == 'with' else 'def'} {unit.names[-1]}{rest}"
        else:
            forms["impl"] = f"impl {'.'.join(unit.path)}{rest}"
    return forms
