"""Compare a file's declarations and bodies with a gold file's, on Jac's syntax tree."""

import functools
import itertools
from dataclasses import dataclass, field
from typing import Any

from rapidfuzz.distance import Indel

from jacrl.languages.jac.worker.canonical import (
    Canonical,
    canonicalize_body,
    canonicalize_node,
    canonicalize_type,
    iterate_labels,
)
from jacrl.languages.jac.worker.internals import parse_module, tree


@dataclass
class Declarations:
    """The declarations of a file, keyed by qualified name."""

    headers: dict[str, Canonical] = field(default_factory=dict)
    bodies: dict[str, Canonical] = field(default_factory=dict)
    fields: dict[str, list[str]] = field(default_factory=dict)
    """Per archetype, in the order of its constructor; per enum, in the order of iteration."""
    events: dict[str, list[tuple[str, str, set[str]]]] = field(default_factory=dict)
    """Per archetype: each ability's name, event and trigger types, in the order in which they fire."""
    bases: dict[str, list[str]] = field(default_factory=dict)


def compare_files(expected_text: str, actual_text: str) -> tuple[str, dict[str, float]]:
    """Return the first difference in declarations (empty if there is none), and the diagnostics."""
    expected, actual = _parse_declarations_cached(expected_text), _parse_declarations(actual_text)
    if expected is None or actual is None:
        return "the file does not parse", {"declarations_equivalent": 0.0, "fully_equivalent": 0.0, "tree_sim": 0.0}
    difference = _find_difference(expected, actual)
    has_same_bodies = all(actual.bodies.get(name) == body for name, body in expected.bodies.items())
    return difference, {
        "declarations_equivalent": float(not difference),
        "fully_equivalent": float(not difference and has_same_bodies),
        "tree_sim": Indel.normalized_similarity(_flatten_labels(actual), _flatten_labels(expected)),
    }


def _flatten_labels(declarations: Declarations) -> list[str]:
    return list(
        iterate_labels(
            tuple(
                (name, declarations.headers[name], declarations.bodies.get(name, ()))
                for name in sorted(declarations.headers)
            )
        )
    )


def _find_difference(expected: Declarations, actual: Declarations) -> str:
    for name, header in expected.headers.items():
        if name not in actual.headers:
            return f"{name} is not declared"
        if actual.headers[name] != header:
            return f"{name} is not declared as the spec asks"
    for name, fields in expected.fields.items():
        if actual.fields[name] != fields:
            return f"{name} must have the fields {', '.join(fields)}, in this order"
    for name, events in expected.events.items():
        order = [ability for ability, _, _ in actual.events[name]]
        if len(order) != len(events):
            return f"{name} has an ability that the spec does not name"
        for first, second in itertools.combinations(events, 2):
            if _can_fire_together(expected, first, second) and order.index(first[0]) > order.index(second[0]):
                return f"{name}.{first[0]} must come before {second[0]}: they fire on the same event"
    return ""


def _can_fire_together(
    declarations: Declarations, first: tuple[str, str, set[str]], second: tuple[str, str, set[str]]
) -> bool:
    def collect_ancestors(name: str, depth: int = 0) -> set[str]:
        return {name}.union(
            *(collect_ancestors(base, depth + 1) for base in declarations.bases.get(name, []) if depth < 20)
        )

    if first[1] != second[1]:
        return False
    ancestor_sets = [collect_ancestors(name) for name in (*declarations.bases, *first[2], *second[2])]
    return (
        not first[2]
        or not second[2]
        or any(ancestors & first[2] and ancestors & second[2] for ancestors in ancestor_sets)
    )


def _parse_declarations(text: str) -> Declarations | None:
    if (module := parse_module(text)) is None:
        return None
    try:
        return _DeclarationReader(module).declarations
    except RecursionError:
        return None


_parse_declarations_cached = functools.lru_cache(maxsize=512)(_parse_declarations)


class _DeclarationReader:
    def __init__(self, module: Any) -> None:
        self.declarations = Declarations()
        impls = [item for item in module.body if isinstance(item, tree.ImplDef)]
        self._impls = {".".join(part.sym_name for part in impl.target): impl for impl in impls}
        variables = [item for item in module.body if isinstance(item, tree.GlobalVars)]
        self._globals = {
            name.sym_name for item in variables for assignment in item.assignments for name in assignment.target
        }
        self._read_members(module.body, "")

    def _get_body(self, node: Any, name: str) -> Any:
        return self._impls[name].body if node.body is None and name in self._impls else node.body

    def _read_members(self, members: Any, owner: str) -> None:
        prefix = f"{owner}." if owner else ""
        for member in members or []:
            if isinstance(member, tree.Archetype | tree.Enum):
                self._read_archetype(member, prefix + member.name.value)
            elif isinstance(member, tree.Ability) and member.name_ref:
                self._read_ability(member, owner, prefix + member.name_ref.value)
            elif isinstance(member, tree.ArchHas):
                for variable in member.vars:
                    field_type = canonicalize_type(variable.type_tag.tag if variable.type_tag else None)
                    header = ("has", member.is_static, variable.defer, field_type, canonicalize_node(variable.value))
                    self.declarations.headers[prefix + variable.name.value] = header
                    self.declarations.fields[owner] += [] if member.is_static else [variable.name.value]
            elif isinstance(member, tree.GlobalVars):
                for assignment in member.assignments:
                    for name in assignment.target:
                        self.declarations.headers[name.sym_name] = (
                            "glob",
                            canonicalize_type(assignment.type_tag and assignment.type_tag.tag),
                        )
                        self.declarations.bodies[name.sym_name] = canonicalize_node(assignment.value)
            elif isinstance(member, tree.Assignment) and owner:  # an enum's member
                self.declarations.headers[prefix + member.target[0].sym_name] = (
                    "member",
                    canonicalize_node(member.value),
                )
                self.declarations.fields[owner].append(member.target[0].sym_name)

    def _read_archetype(self, node: Any, name: str) -> None:
        kind = (
            node.arch_type.value if isinstance(node, tree.Archetype) else ("enum", canonicalize_node(node.value_type))
        )
        # An edge's endpoint types are ignored: only the type checker reads them.
        bases = list(node.base_classes or [])
        self.declarations.headers[name] = (
            kind,
            canonicalize_node(bases),
            canonicalize_node(node.decorators or []),
            node.is_async,
        )
        self.declarations.bases[name] = [base.value for base in bases if isinstance(base, tree.Name)]
        self.declarations.fields[name], self.declarations.events[name] = [], []
        body = self._get_body(node, name)
        self._read_members(body if isinstance(body, list) else [], name)

    def _read_ability(self, node: Any, owner: str, name: str) -> None:
        signature, parameters = node.signature, []
        if isinstance(signature, tree.EventSignature):
            triggers = canonicalize_type(signature.arch_tag_info)
            header: Canonical = ("can", signature.event.value, triggers)
            trigger_types = {label for label in iterate_labels(triggers) if label not in ("union", "TupleVal")}
            self.declarations.events.setdefault(owner, []).append(
                (node.name_ref.value, signature.event.value, trigger_types)
            )
        else:
            parameters = [
                parameter
                for parameter in (signature.get_parameters() if signature else [])
                if parameter.name.value != "self"
            ]
            return_type = canonicalize_type(signature.return_type if signature else None)
            canonical_parameters = tuple(
                (
                    parameter.name.value,
                    parameter.param_kind.name,
                    canonicalize_type(parameter.type_tag and parameter.type_tag.tag),
                    canonicalize_node(parameter.value),
                )
                for parameter in parameters
            )
            header = ("def", canonical_parameters, () if return_type == ("token", "None") else return_type)
        modifiers = (node.is_static, node.is_classmethod, node.is_async, node.is_abstract)
        self.declarations.headers[name] = (*header, modifiers, canonicalize_node(node.decorators or []))
        if (body := self._get_body(node, name)) is not None:
            self.declarations.bodies[name] = canonicalize_body(
                body, self._globals | {parameter.name.value for parameter in parameters}
            )
