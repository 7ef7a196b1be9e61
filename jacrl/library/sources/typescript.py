"""Parse the functions, classes and members in TypeScript declaration files."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import tree_sitter_typescript
from tree_sitter import Language, Node, Parser

_CALLABLE_NODE_TYPES = ("function_signature", "method_signature", "method_definition", "construct_signature")
_OWNER_NODE_TYPES = ("class_declaration", "abstract_class_declaration", "interface_declaration")
_WRAPPER_NODE_TYPES = ("export_statement", "ambient_declaration", "expression_statement")
_PUBLIC_NAME = re.compile(r"(?!prototype$)[A-Za-z]\w*")


@dataclass(frozen=True)
class Parameter:
    name: str
    type: str
    optional: bool


@dataclass(frozen=True)
class Overload:
    """One declaration of an API. ``parameters`` is ``None`` for a value, whose type is in ``returns``."""

    comment: str
    parameters: tuple[Parameter, ...] | None
    returns: str
    static: bool = False


@dataclass
class Module:
    """The contents of one ``declare module``, without deprecated and private members."""

    members: dict[tuple[str, str], list[Overload]] = field(default_factory=dict)
    """Overloads by (class, interface or ``""``; member)."""
    comments: dict[str, str] = field(default_factory=dict)
    """The comment of each class and interface."""
    bases: dict[str, list[str]] = field(default_factory=dict)
    from_globals: list[tuple[str, str]] = field(default_factory=list)
    """The members declared as ``import name = globalThis.name``."""


def parse_modules(sources: Iterable[str]) -> dict[str, Module]:
    """Return the modules that ``sources`` declare, by name without ``node:``."""
    parser = Parser(Language(tree_sitter_typescript.language_typescript()))
    modules: dict[str, Module] = {}
    global_scope = Module()
    for source in sources:
        # The grammar accepts `declare global { }`, but not the bare `global { }` inside a module.
        source = re.sub(r"(?m)^( +)global \{$", r"\1declare global {", source)
        for node, comment in _iterate_declarations(parser.parse(source.encode()).root_node):
            name = _get_field_text(node, "name")
            if node.type == "module" and name[:1] in "\"'" and not _is_deprecated(comment):
                _collect_members(node, "", modules.setdefault(name.strip("\"'").removeprefix("node:"), Module()))
            elif node.type == "statement_block":
                _collect_members(node, "", global_scope)
    for module in modules.values():
        module.members |= {key: global_scope.members[key] for key in module.from_globals if key in global_scope.members}
    return modules


def _collect_members(scope: Node, owner: str, module: Module, static: bool = False) -> None:
    body = scope.child_by_field_name("body") or scope
    deprecated_by_name: dict[str, bool] = {}
    for node, comment in _iterate_declarations(body):
        if node.type in ("lexical_declaration", "variable_declaration"):
            node = node.named_children[0]
        name = "constructor" if node.type == "construct_signature" else _get_field_text(node, "name")
        # An overload without a comment is deprecated if the preceding one is.
        deprecated_by_name[name] = _is_deprecated(comment) if comment else deprecated_by_name.get(name, False)
        modifiers = {_get_text(child) for child in node.children if child.type in ("accessibility_modifier", "static")}
        if deprecated_by_name[name] or modifiers & {"private", "protected"}:
            continue
        if node.type in ("internal_module", "statement_block") and name != "constants":
            _collect_members(node, owner, module)
        elif node.type in _OWNER_NODE_TYPES:
            module.comments[name] = module.comments.get(name) or comment
            heritage = [child for child in node.children if child.type == "extends_type_clause"]
            module.bases.setdefault(name, []).extend(
                _get_text(base) for part in heritage for base in part.named_children
            )
            _collect_members(node, name, module)
        elif node.type == "import_alias" and (alias := re.search(r"= globalThis\.(\w+)", _get_text(node))):
            module.from_globals.append(("", alias[1]))
        elif constructor := _find_constructor_type(node):
            _collect_members(constructor, name, module, static=True)
        elif _PUBLIC_NAME.fullmatch(name) and (
            overload := _parse_overload(node, comment, static or "static" in modifiers)
        ):
            module.members.setdefault((owner, name), []).append(overload)


def _find_constructor_type(node: Node) -> Node | None:
    """Return the object type in ``var URL: { new(...): URL }``, which forms a class with the interface ``URL``."""
    annotation = node.child_by_field_name("type") if node.type == "variable_declarator" else None
    declared_type = annotation.named_children[0] if annotation else None
    has_constructor = declared_type and any(
        child.type == "construct_signature" for child in declared_type.named_children
    )
    return declared_type if has_constructor else None


def _parse_overload(node: Node, comment: str, static: bool) -> Overload | None:
    if node.type in ("property_signature", "public_field_definition", "variable_declarator"):
        return Overload(comment, None, _get_annotation(node, "type"), static)
    parameter_list = node.child_by_field_name("parameters")
    if node.type not in _CALLABLE_NODE_TYPES or parameter_list is None:
        return None
    if any(child.type in ("get", "set") for child in node.children):
        return Overload(comment, None, _get_annotation(node, "return_type"), static)
    parameters = tuple(
        Parameter(_get_field_text(child, "pattern"), _get_annotation(child, "type"), child.type == "optional_parameter")
        for child in parameter_list.named_children
        if child.type.endswith("_parameter") and _get_field_text(child, "pattern") != "this"
    )
    return Overload(comment, parameters, _get_annotation(node, "return_type"), static)


def _iterate_declarations(block: Node) -> Iterator[tuple[Node, str]]:
    """Yield each declaration in ``block`` without its ``export`` or ``declare``, with the preceding JSDoc."""
    comment = ""
    for node in block.named_children:
        if node.type == "comment":
            comment = _parse_jsdoc(_get_text(node)) or comment
            continue
        while node.type in _WRAPPER_NODE_TYPES and node.named_children:
            node = node.named_children[0]
        yield node, comment
        comment = ""


def _parse_jsdoc(comment: str) -> str:
    return re.sub(r"(?m)^\s*\* ?", "", comment[3:-2]).strip() if comment.startswith("/**") else ""


def _is_deprecated(comment: str) -> bool:
    return "@deprecated" in comment or "@legacy" in comment


def _get_annotation(node: Node, name: str) -> str:
    text = re.sub(r"(?s)/\*.*?\*/|//[^\n]*", "", _get_field_text(node, name))
    return " ".join(text.removeprefix(":").split()).removeprefix("| ")


def _get_field_text(node: Node, name: str) -> str:
    child = node.child_by_field_name(name)
    return _get_text(child) if child else ""


def _get_text(node: Node) -> str:
    return (node.text or b"").decode()
