"""Build Node's leaves from the APIs that ``@types/node`` declares and the installed Node provides."""

import json
import re
import subprocess
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from jacrl.errors import JacrlError
from jacrl.languages.node.toolchain import Installation
from jacrl.library.leaf import Leaf, is_short_example, shorten_doc, split_sentences
from jacrl.library.sources.typescript import Module, Overload, Parameter, parse_modules
from jacrl.library.variants import get_api_name

# Interfaces that describe a module's own members, or those of a class with another name.
_INTERFACE_OWNERS = {
    "Process": "",
    "BufferConstructor": "Buffer",
    "StatsBase": "Stats",
    "Performance": "performance",
    "Console": "",
}
# The inspector protocol is hundreds of overloads of `post` and `on`. The last two are deprecated but unmarked.
_SKIPPED_MODULES = ("inspector", "inspector/promises", "domain", "punycode")
# Most classes redeclare these only to type their events.
_EMITTER_METHODS = frozenset(
    [
        "addListener",
        "emit",
        "listeners",
        "off",
        "on",
        "once",
        "prependListener",
        "prependOnceListener",
        "removeListener",
    ]
)
# The declarations have no comments for these APIs, which the web standards document.
_WEB_STANDARD = re.compile(r"console\.|timers\.\w+$|url\.URL|util\.Text(?:En|De)coder|perf_hooks\.performance\.")
_MAX_TYPE_CHARACTERS = 40
_TYPE_PARAMETER = re.compile(r"(?:^|\| )(?:[A-Z]\d?|T[A-Z][a-z]\w*)(?:$| \|)")
_MAX_OPTION_KEYS = 8


def read_node_leaves(node: Installation, declarations: Iterable[str]) -> list[Leaf]:
    """Return a leaf for each documented function, class, method and value, with its overloads merged."""
    modules = parse_modules(declarations)
    candidates = list(_iterate_candidates(modules))
    locations = _probe_members(node, [candidate[:3] for candidate in candidates])
    leaves: dict[str, Leaf] = {}
    for (name, owner, member, overloads), location in zip(candidates, locations, strict=True):
        is_instance_member = location == "instance" and not overloads[0].static
        # fs/promises takes the types of its options from fs.
        scope = [modules[module_name] for module_name in (name, name.partition("/")[0]) if module_name in modules]
        if location:
            leaf = _build_leaf(name, scope, owner, member, overloads, is_instance_member)
            if leaf.name not in leaves or not leaves[leaf.name].doc:
                leaves[leaf.name] = leaf
    return list(_filter_documented_leaves(list(leaves.values())))


def _filter_documented_leaves(leaves: list[Leaf]) -> Iterator[Leaf]:
    """Yield ``leaves``, filling an empty doc from another variant of the API.

    A leaf with neither doc nor example is internal and is omitted, unless it is a web standard.
    """
    summaries = {get_api_name(leaf.name): split_sentences(leaf.doc)[0] for leaf in leaves if leaf.doc}
    for leaf in leaves:
        doc = leaf.doc or summaries.get(get_api_name(leaf.name), "")
        if doc or "\n" in leaf.example or _WEB_STANDARD.match(leaf.name):
            yield replace(leaf, doc=doc)


def _iterate_candidates(modules: dict[str, Module]) -> Iterator[tuple[str, str, str, list[Overload]]]:
    for name, module in modules.items():
        for (owner, member), overloads in module.members.items():
            if name in _SKIPPED_MODULES or (member in _EMITTER_METHODS and name != "events"):
                continue
            for static in sorted({overload.static for overload in overloads}):
                # node:events is the class EventEmitter itself, so its static members are the module's.
                resolved_owner = "" if static and owner == "EventEmitter" else _INTERFACE_OWNERS.get(owner, owner)
                yield name, resolved_owner, member, [overload for overload in overloads if overload.static == static]


def _probe_members(node: Installation, triples: list[tuple[str, str, str]]) -> list[str | None]:
    command = [node.executable, "--no-warnings", str(Path(__file__).with_name("node_probe.cjs"))]
    process = subprocess.run(command, input=json.dumps(triples), capture_output=True, text=True)
    if process.returncode:
        raise JacrlError(f"{node.executable} failed to list its APIs ({process.stderr.strip()[:200]}); reinstall Node")
    return list(json.loads(process.stdout))


def _build_leaf(
    name: str, scope: list[Module], owner: str, member: str, overloads: list[Overload], is_instance_member: bool
) -> Leaf:
    comment = next((overload.comment for overload in overloads if overload.comment), "")
    if member == "constructor":
        path, callee, comment = owner, f"new {owner}", scope[0].comments.get(owner) or comment
    else:
        path = f"{owner}.{member}".lstrip(".")
        instance_path = re.sub(r"^[A-Z](?:[A-Z]*(?![a-z]))?", lambda capitals: capitals[0].lower(), path)
        callee = instance_path if is_instance_member else path
    prose, examples = _parse_comment(comment)
    import_statement = "" if is_instance_member else f'import {{ {path.partition(".")[0]} }} from "node:{name}";'
    example = next((code for code in examples if is_short_example(code) and "require(" not in code), import_statement)
    signature = f"node:{name} {callee}{_merge_signatures(overloads, scope)}"
    return Leaf(f"{name}.{path}", signature, shorten_doc(prose), example)


def _parse_comment(comment: str) -> tuple[str, list[str]]:
    """Return the first prose block of the JSDoc ``comment``, and its JavaScript examples."""
    examples = [re.sub(r"\n\s*\n", "\n", code).strip() for code in re.findall(r"(?s)```m?js\n(.*?)```", comment)]
    parts = re.split(r"(?s:```.*?```)|(?m:^@(?:description|returns?) |^@.*(?:\n[^@\n].*)*)", comment)
    prose = next((part for part in parts if part.strip()), "")
    prose = re.sub(r"(?m)^(\* Extends:|>|\[MDN Reference).*", "", prose)
    prose = re.sub(r"\{@link ([^}\s]+)[^}]*\}|\[([^\]]*)\]\([^)]*\)", lambda link: link[1] or link[2], prose)
    return prose.replace("\\", "").strip(), examples


def _merge_signatures(overloads: list[Overload], scope: list[Module]) -> str:
    """Return the longest signature of ``overloads``, with the parameters that any overload omits marked optional."""
    returns = _format_union(overload.returns for overload in overloads)
    returns = f": {returns}" if returns else ""
    parameter_lists = [overload.parameters for overload in overloads if overload.parameters is not None]
    if not parameter_lists:
        return returns
    longest = max(parameter_lists, key=len)
    index_by_name = {parameter.name: index for index, parameter in enumerate(longest)}
    forms_by_index: list[list[Parameter]] = [[] for _ in index_by_name]
    for parameters in parameter_lists:
        for index, parameter in enumerate(parameters):
            forms_by_index[index_by_name.get(parameter.name, index)].append(parameter)
    return f"({', '.join(_format_parameter(forms, len(parameter_lists), scope) for forms in forms_by_index)}){returns}"


def _format_parameter(forms: list[Parameter], overload_count: int, scope: list[Module]) -> str:
    """Format one parameter of a merged signature from its ``forms`` in the overloads."""
    names = list(dict.fromkeys(form.name for form in forms))
    types = [form.type for form in forms]
    is_rest_parameter = names[-1].startswith("...")
    is_optional = (len(forms) < overload_count or any(form.optional for form in forms)) and not is_rest_parameter
    option_keys = _format_option_keys(types, scope) if names[0] in ("options", "opts", "config") else ""
    annotation = option_keys or _format_union(types)
    return "|".join(names) + "?" * is_optional + (f": {annotation}" if annotation else "")


def _format_union(types: Iterable[str]) -> str:
    """Return the union of ``types``, or ``""`` if it exceeds ``_MAX_TYPE_CHARACTERS`` or has a type parameter."""
    distinct_types = list(dict.fromkeys(filter(None, types)))
    union = " | ".join(
        type_name
        for type_name in distinct_types
        if not any(type_name in other.split(" | ") for other in {*distinct_types} - {type_name})
    )
    return union if len(union) <= _MAX_TYPE_CHARACTERS and not _TYPE_PARAMETER.search(union) else ""


def _format_option_keys(types: list[str], scope: list[Module]) -> str:
    """Return the keys of ``types``, like ``{ recursive, force }``, since an interface name is useless to a model."""
    text = " ".join(types)
    owners = re.findall(r"\b[A-Z]\w+", text)
    for owner in owners:
        owners.extend(base for module in scope for base in module.bases.get(owner, []) if base not in owners)
    declared_keys = [key for module in scope for owner, key in module.members if owner in owners]
    keys = list(dict.fromkeys(re.findall(r"[{;] (\w+)\??:", text) + declared_keys))
    return f"{{ {', '.join(keys[:_MAX_OPTION_KEYS])}{', ...' * (len(keys) > _MAX_OPTION_KEYS)} }}" if keys else ""
