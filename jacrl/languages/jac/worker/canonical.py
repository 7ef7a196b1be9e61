"""Jac's syntax tree as nested tuples, without layout, comments and the names of locals."""

import ast
from collections.abc import Collection, Iterator
from typing import Any

from jacrl.languages.jac.worker.internals import tree

type Canonical = tuple[Any, ...]

_PUNCTUATION = {"SEMI", "COMMA", "LBRACE", "RBRACE", "LPAREN", "RPAREN"}


def canonicalize_node(node: Any, local_ids: dict[str, str] | None = None) -> Canonical:
    """Return the canonical form of a node or a list of nodes; ``()`` for ``None``."""
    if node is None:
        return ()
    if isinstance(node, list | tuple):
        return tuple(canonicalize_node(item, local_ids) for item in node if not _is_ignored(item))
    if isinstance(node, tree.AtomUnit):
        return canonicalize_node(node.value, local_ids)
    if isinstance(node, tree.String):
        return ("string", _normalize_string_literal(node))
    if isinstance(node, tree.Name) and local_ids and node.value in local_ids and _is_variable(node):
        return ("local", local_ids[node.value])
    if isinstance(node, tree.Token):
        return ("token", node.value if isinstance(node, tree.Expr) else node.name)
    return (type(node).__name__, *canonicalize_node(node.kid, local_ids))


def canonicalize_type(node: Any) -> Canonical:
    """Return the canonical form of a type annotation, with the members of each union sorted."""
    if isinstance(node, tree.AtomUnit):
        return canonicalize_type(node.value)
    if isinstance(node, tree.BinaryExpr) and getattr(node.op, "value", "") == "|":
        sides = [canonicalize_type(side) for side in (node.left, node.right)]
        members = {member for side in sides for member in (side[1:] if side[0] == "union" else [side])}
        return ("union", *sorted(members, key=repr))
    if node is None or isinstance(node, tree.Token):
        return canonicalize_node(node)
    return (type(node).__name__, *(canonicalize_type(child) for child in node.kid if not _is_ignored(child)))


def canonicalize_body(statements: Any, outer_names: Collection[str]) -> Canonical:
    """Return the canonical form of a body, numbering its locals in order of appearance, except ``outer_names``."""
    nodes = [
        node
        for statement in (statements if isinstance(statements, list) else [statements])
        for node in _walk_tree(statement)
    ]
    local_names = {name.value for node in nodes for name in _iterate_bound_names(node)} - set(outer_names)
    used_names = (
        node.value for node in nodes if isinstance(node, tree.Name) and node.value in local_names and _is_variable(node)
    )
    return canonicalize_node(statements, {name: str(index) for index, name in enumerate(dict.fromkeys(used_names))})


def iterate_labels(canonical_tree: Any) -> Iterator[str]:
    """Yield the labels of a canonical tree in pre-order."""
    if isinstance(canonical_tree, tuple):
        for part in canonical_tree:
            yield from iterate_labels(part)
    elif canonical_tree not in ("token", "local", "string"):
        yield str(canonical_tree)


def _walk_tree(node: Any) -> Iterator[Any]:
    yield node
    if not isinstance(node, tree.Token):
        for child in node.kid:
            yield from _walk_tree(child)


def _is_ignored(node: Any) -> bool:
    if isinstance(node, tree.ExprStmt) and isinstance(node.expr, tree.MultiString):  # a docstring inside a body
        return all(isinstance(part, tree.String) for part in node.expr.strings)
    is_docstring = node.parent is not None and getattr(node.parent, "doc", None) is node
    return is_docstring or (
        isinstance(node, tree.Token) and not isinstance(node, tree.Expr) and node.name in _PUNCTUATION
    )


def _normalize_string_literal(node: Any) -> str:
    try:
        return node.value if isinstance(node.parent, tree.FString) else repr(ast.literal_eval(node.value))
    except (SyntaxError, ValueError):
        return str(node.value)


def _is_variable(name: Any) -> bool:
    """Return ``False`` if ``name`` is an attribute, a keyword argument or the field that a filter tests."""
    parent = name.parent
    if isinstance(parent, tree.AtomTrailer) and parent.is_attr:
        return parent.right is not name
    if isinstance(parent, tree.CompareExpr) and isinstance(parent.parent, tree.FilterCompr):
        return parent.left is not name
    return not (isinstance(parent, tree.KWPair) and parent.key is name)


def _iterate_bound_names(node: Any) -> Iterator[Any]:
    targets: list[Any] = []
    if isinstance(node, tree.Assignment):
        targets = list(node.target)
    elif isinstance(node, tree.InForStmt | tree.InnerCompr):
        targets = [node.target]
    elif isinstance(node, tree.Except | tree.ParamVar | tree.MatchAs | tree.MatchStar):
        targets = [node.name]
    elif isinstance(node, tree.ExprAsItem):
        targets = [node.alias]
    elif isinstance(node, tree.Ability):
        targets = [node.name_ref]
    elif isinstance(node, tree.BinaryExpr) and getattr(node.op, "value", "") == ":=":
        targets = [node.left]
    while targets:
        target = targets.pop()
        if isinstance(target, tree.TupleVal | tree.ListVal | tree.AtomUnit | tree.UnaryExpr):
            targets += target.kid
        elif type(target) is tree.Name:
            yield target
