"""Move the imports, helpers and globals that an answer declares beside its unit into the body that uses them.

As local declarations they cannot replace anything in the template, and the body stays a complete answer by itself.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from jacrl.languages.base import normalize_code
from jacrl.languages.jac.outline import apply_edits
from jacrl.languages.jac.worker.outline import read_imports
from jacrl.languages.jac.worker.tokens import UNIT_KINDS, Source, split_at_commas
from jacrl.languages.jac.worker.unwrap import Hole

_DECLARATION_KEYWORDS = {"def", "can", "obj", "node", "edge", "walker", "class", "enum"}
_LITERAL_KINDS = {"INT", "FLOAT", "STRING", "BOOL", "NULL", "MINUS"}


@dataclass(frozen=True)
class _Declaration:
    names: frozenset[str]
    text: str
    kind: str
    """``import``, ``glob``, ``def`` or an archetype's keyword."""
    span: tuple[int, int]


def inline_declarations(body: str, sources: Sequence[str], hole: Hole) -> str:
    """Return ``body`` preceded by the declarations in ``sources`` that it needs. The last of a name takes effect."""
    body_declarations = list(_read_declarations(Source(body)))
    body_globals = [
        declaration for declaration in body_declarations if declaration.kind == "glob"
    ]  # invalid inside a body
    body = apply_edits(body, ((*declaration.span, "") for declaration in body_globals)).lstrip("\n")
    source = Source(body)
    reserved_names = _read_declared_names(hole.source) | _read_declared_names(source) | _read_local_names(source)
    reserved_names |= set(hole.parameters)
    declarations = [
        *(declaration for text in sources for declaration in _read_declarations(Source(text))),
        *body_globals,
    ]
    declarations_by_name = {
        name: declaration for declaration in declarations for name in declaration.names - reserved_names
    }
    required: dict[_Declaration, None] = {}
    texts = [body]
    for text in texts:
        for name, is_method_call in _read_references(Source(text)):
            referenced = declarations_by_name.get(name)
            if referenced and referenced not in required and (referenced.kind == "def" or not is_method_call):
                required[referenced] = None
                texts.append(referenced.text)
    ordered = sorted(required, key=lambda declaration: (declaration.kind != "import", declarations.index(declaration)))
    methods = {name for declaration in required if declaration.kind == "def" for name in declaration.names}
    return _call_methods_directly("\n".join([*(declaration.text for declaration in ordered), body]), methods)


def is_only_declarations(source: Source) -> bool:
    """Return whether ``source`` has declarations and no other statement."""
    spans = [declaration.span for declaration in _read_declarations(source)]
    covered = (any(start <= token.start < end for start, end in spans) for token in source.tokens if token.text != ";")
    return bool(spans) and all(covered)


def _read_declarations(source: Source) -> Iterator[_Declaration]:
    tokens, depths = source.tokens, source.compute_depths()
    blocks = {block.first: block for block in source.find_blocks() if block.kind and block.closing < len(tokens)}
    for index, token in enumerate(tokens):
        if (block := blocks.get(index)) and block.kind not in ("can", "entry"):
            is_member = all(outer.kind and outer.kind not in UNIT_KINDS for outer in block.ancestors)
            if is_member and (block.parent is None or block.kind == "def"):
                span, kind = (token.start, tokens[block.closing].end), "def" if block.kind == "impl" else block.kind
                text = " " * source.get_line_indent(index) + source.text[slice(*span)]
                if block.kind == "impl":
                    text = text.replace(f"impl {'.'.join(block.names)}", f"def {block.names[-1]}", 1)
                yield _Declaration(
                    frozenset(block.names[-1:]), normalize_code(text).removeprefix("static "), kind, span
                )
        elif depths[index] == 0 and token.kind == "KW_IMPORT" and (imports := read_imports(source, index, True)):
            names = {import_["bound_as"].partition(".")[0] for import_ in imports}
            names |= {alias or name for import_ in imports for name, alias in import_["items"]}
            span = imports[0]["span"]
            yield _Declaration(frozenset(names - {""}), source.text[slice(*span)], "import", span)
        elif depths[index] == 0 and token.text == "glob" and (index == 0 or tokens[index - 1].text != "."):
            yield from _read_globals(source, index)


def _read_globals(source: Source, index: int) -> Iterator[_Declaration]:
    """Yield a ``glob`` statement's variables. A mutable one is stored in ``globals()`` to persist across calls."""
    tokens = source.tokens
    end = next((position for position in range(index, len(tokens)) if tokens[position].kind == "SEMI"), None)
    if end is None:
        return
    for part in split_at_commas(tokens[index + (3 if tokens[index + 1].text == ":" else 1) : end]):
        value = next((part[position + 1 :] for position, token in enumerate(part) if token.text == "="), [])
        if value:
            name, expression = part[0].text, source.text[value[0].start : value[-1].end]
            text = f'if "{name}" not in globals() {{ globals()["{name}"] = {expression}; }}'
            if all(token.kind in _LITERAL_KINDS for token in value) and name.isupper():
                text = f"{name} = {expression};"
            yield _Declaration(frozenset([name]), text, "glob", (tokens[index].start, tokens[end].end))


def _read_declared_names(source: Source) -> set[str]:
    words = source.get_words()
    names = {name for keyword, name in pairwise(words) if keyword in _DECLARATION_KEYWORDS}
    return names.union(*(declaration.names for declaration in _read_declarations(source)))


def _read_local_names(source: Source) -> set[str]:
    """Return the names whose first use in ``source`` assigns them."""
    words = ["{", *source.get_words(), ""]
    is_assigned: dict[str, bool] = {}
    for before, word, after in zip(words, words[1:], words[2:], strict=False):
        if before != ".":
            is_assigned.setdefault(word, before == "for" or (before in ("{", "}", ";") and after == "="))
    return {name for name, assigned in is_assigned.items() if assigned}


def _read_references(source: Source) -> Iterator[tuple[str, bool]]:
    """Yield (name, is_method_call) for each name that is not an attribute, and each called method of ``self``."""
    words = ["", "", *source.get_words(), ""]
    for owner, before, word, after in zip(words, words[1:], words[2:], words[3:], strict=False):
        if before != ".":
            yield word, False
        elif owner == "self" and after == "(":
            yield word, True


def _call_methods_directly(text: str, methods: set[str]) -> str:
    """Drop ``self.`` before ``methods``, which have become closures over ``self``."""
    if not methods:
        return text
    tokens = Source(text).tokens
    calls = zip(tokens, tokens[1:], tokens[2:], tokens[3:], strict=False)
    return apply_edits(
        text,
        (
            (owner.start, name.start, "")
            for owner, dot, name, after in calls
            if (owner.text, dot.text, after.text) == ("self", ".", "(") and name.text in methods
        ),
    )
