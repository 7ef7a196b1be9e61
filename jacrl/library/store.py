"""Build a language's leaves on first use, and cache them."""

import json
from dataclasses import asdict
from functools import lru_cache
from pathlib import Path

from jacrl.errors import JacrlError
from jacrl.io.files import get_cache_directory, write_atomic
from jacrl.languages.node.toolchain import find_node
from jacrl.library.datafiles import read_aliases, read_idioms
from jacrl.library.index import Library
from jacrl.library.leaf import Leaf
from jacrl.library.sources.jac import read_jac_leaves
from jacrl.library.sources.node import read_node_leaves
from jacrl.library.sources.node_types import read_declarations

FORMAT_VERSION = 1


def open_library(language: str, types: Path | None, aliases: Path | None, rebuild: bool) -> Library:
    """Return the library for ``language``. The index is rebuilt only when a leaf or an alias has changed."""
    if language == "jac" and types:
        raise JacrlError("types (--types) applies only to the node library; omit it, or build the node library")
    phrases_by_name = read_aliases(language, aliases)
    parsed_leaves = read_jac_leaves() if language == "jac" else _load_node_leaves(types, rebuild)
    leaves = (*parsed_leaves, *read_idioms(language).build_leaves())
    return _build_index(language, leaves, tuple((name, tuple(phrases)) for name, phrases in phrases_by_name.items()))


@lru_cache(maxsize=4)
def _build_index(language: str, leaves: tuple[Leaf, ...], aliases: tuple[tuple[str, tuple[str, ...]], ...]) -> Library:
    return Library(language, leaves, dict(aliases))


def _load_node_leaves(types: Path | None, rebuild: bool) -> list[Leaf]:
    node = find_node()
    path = get_cache_directory() / "library" / f"leaves-node-{node.version}-v{FORMAT_VERSION}.json"
    if not (types or rebuild) and (leaves := _read_cached_leaves(path)):
        return leaves
    leaves = read_node_leaves(node, read_declarations(node, types))
    if not leaves:
        raise JacrlError(f"{types or '@types/node'} declares no API of Node {node.version}; reinstall the package")
    write_atomic(path, json.dumps({"leaves": [asdict(leaf) for leaf in leaves]}))
    return leaves


def _read_cached_leaves(path: Path) -> list[Leaf]:
    try:
        return [Leaf(**row) for row in json.loads(path.read_bytes())["leaves"]]
    except (OSError, ValueError, KeyError, TypeError):
        return []
