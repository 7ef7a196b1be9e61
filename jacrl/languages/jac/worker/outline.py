"""Find the units, entry blocks and imports of a file, by character position."""

import ast
import re
from typing import Any

from jacrl.languages.jac.worker.tokens import Block, Source


def build_outline(text: str) -> dict[str, Any]:
    """Return the fields of an ``Outline``."""
    source = Source(text)
    blocks, depths, tokens = source.find_blocks(), source.compute_depths(), source.tokens
    closed_blocks = [block for block in blocks if block.closing < len(tokens)]
    enum_paths = {block.path for block in blocks if block.kind == "enum"}
    enum_paths |= {(tokens[index + 1].text,) for index, token in enumerate(tokens[:-1]) if token.kind == "KW_ENUM"}
    class_paths = {
        (tokens[index + 1].text,) for index, token in enumerate(tokens[:-1]) if token.text in ("obj", "node", "walker")
    }
    detached_docs = _read_detached_docs(source, blocks)
    units = [
        _build_unit(source, block, detached_docs)
        for block in closed_blocks
        if block.kind in ("can", "def", "impl")
        and block.names
        and block.path not in enum_paths | class_paths
        and all(outer.kind not in ("", "can", "def", "impl", "entry") for outer in block.ancestors)
    ]
    entry_blocks = [
        (
            tokens[block.first].start,
            tokens[block.closing].end,
            "__main__" in source.get_words(block.first, block.opening),
        )
        for block in closed_blocks
        if block.kind == "entry" and block.parent is None
    ]
    import_indices = [index for index, token in enumerate(tokens) if token.kind in ("KW_IMPORT", "KW_INCLUDE")]
    return {
        "units": units,
        "entry_blocks": entry_blocks,
        "imports": [import_ for index in import_indices for import_ in read_imports(source, index, depths[index] == 0)],
        "print_positions": [token.start for index, token in enumerate(tokens) if _is_print_call(source, index)],
        "docstring_end": tokens[0].end if _has_module_docstring(source) else 0,
        "needs_server": any(token.kind in ("KW_CLIENT", "KW_SERVER", "KW_PUB") for token in tokens),
    }


def _has_module_docstring(source: Source) -> bool:
    kinds = [token.kind for token in source.tokens[:2]]
    return kinds[:1] == ["STRING"] and kinds[1:] != ["KW_DEF"]


def _is_print_call(source: Source, index: int) -> bool:
    return source.get_words(index, index + 2) == ["print", "("] and source.tokens[index - 1].kind != "DOT"


def _build_unit(
    source: Source, block: Block, detached_docs: dict[tuple[str, ...], tuple[str, int, int]]
) -> dict[str, Any]:
    tokens = source.tokens
    docs = [doc for doc in (_read_docstring(source, block.first), detached_docs.get(block.path)) if doc]
    return {
        "path": block.path,
        "body": (tokens[block.opening].end, tokens[block.closing].start),
        "indent": source.get_line_indent(block.first),
        "is_empty": set(source.get_words(block.opening + 1, block.closing)) <= {";"},
        "instruction": docs[0][0] if docs else "",
        "doc_spans": [doc[1:] for doc in docs],
    }


def _read_docstring(source: Source, index: int) -> tuple[str, int, int] | None:
    """Return (text, start, end) of the declaration's docstring at token ``index``, skipping a module docstring."""
    if source.tokens[index].kind != "STRING":
        return None
    index += source.tokens[index + 1].kind == "STRING"
    return _decode_docstring(source.tokens[index].text), source.tokens[index].start, source.tokens[index + 1].start


def _read_detached_docs(source: Source, blocks: list[Block]) -> dict[tuple[str, ...], tuple[str, int, int]]:
    """Map unit paths to (text, start, end) of their ``sem`` string or of the docstring on a bodiless declaration."""
    detached_docs, tokens, words = {}, source.tokens, source.get_words()
    for index, token in enumerate(tokens):
        if token.kind == "KW_SEM" and ";" in words[index:]:
            end = words.index(";", index)
            strings = [literal for literal in tokens[index:end] if literal.kind == "STRING"]
            names = words[index + 1 : end - len(strings) - 1 : 2]
            detached_docs[tuple(names)] = (
                " ".join(_decode_docstring(literal.text) for literal in strings),
                token.start,
                tokens[end].end,
            )
        elif (token.kind == "STRING" and words[index - 1] in ("{", "}", ";")) or index == 0:
            header = re.match(
                r"(?:(?:static|async|override) )*(?:def|can) (?:: \w+ )?(\w+) [^{;]*;",
                _join_following_words(words, index),
            )
            if header and (doc := _read_docstring(source, index)):
                enclosing_blocks = [block for block in blocks if block.opening < index < block.closing]
                detached_docs[(*(enclosing_blocks[-1].path if enclosing_blocks else ()), header[1])] = doc
    return detached_docs


def _join_following_words(words: list[str], index: int) -> str:
    return " ".join(words[index + 1 : index + 200])


def _decode_docstring(literal: str) -> str:
    try:
        text = str(ast.literal_eval(literal))
    except (SyntaxError, ValueError):
        text = literal.strip("\"'")
    return " ".join(line.strip() for line in text.splitlines() if line.strip())


def read_imports(source: Source, index: int, is_top_level: bool) -> list[dict[str, Any]]:
    words = source.get_words(index)
    is_from_import = words[1:2] == ["from"]
    if (terminator := "}" if is_from_import else ";") not in words:
        return []
    end = words.index(terminator)
    span = (source.tokens[index].start, source.tokens[index + end].end)
    head, _, items = " ".join(words[1 + is_from_import : end]).partition("{")

    def parse_aliases(text: str) -> list[tuple[str, str]]:
        pairs = (item.partition(" as ") for item in text.split(",") if item.strip())
        return [(name.replace(" ", ""), alias.strip()) for name, _, alias in pairs]

    binds_module = not is_from_import and words[0] == "import"
    return [
        {
            "span": span,
            "module": module,
            "bound_as": (alias or module) * binds_module,
            "items": parse_aliases(items),
            "is_top_level": is_top_level,
        }
        for module, alias in parse_aliases(head)
    ]
