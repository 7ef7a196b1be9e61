"""API documentation retrieval. Returns no hits when every score is below `Gate.floor`.

Importing this package loads no heavy dependency, and no module in it imports torch.
"""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from jacrl.errors import JacrlError
from jacrl.library.gate import GATES
from jacrl.library.leaf import Hit, Leaf
from jacrl.library.notes import render_notes, select_prompt_hits
from jacrl.tasks import Task, TaskSet

if TYPE_CHECKING:
    from jacrl.library.index import Library

__all__ = ["LANGUAGES", "Hit", "Leaf", "add_hit_notes", "load_library", "retrieve_hits", "with_library"]

LANGUAGES = tuple(GATES)
_REQUIRED_MODULES = ("bm25s", "Stemmer", "markdown_it", "onnxruntime", "tree_sitter", "tree_sitter_typescript")


def load_library(
    language: str,
    types: str | os.PathLike[str] | None = None,
    aliases: str | os.PathLike[str] | None = None,
    rebuild: bool = False,
) -> "Library":
    """Return the library for ``language``, ``jac`` or ``node``. It is built on first use and cached.

    ``types`` is a directory or tarball of ``@types/node`` to use instead of npm's, in this and later calls; ``rebuild``
    fetches npm's again. ``aliases`` is a file to use instead of the shipped one.
    """
    if language not in LANGUAGES:
        raise JacrlError(f"there is no library for {language!r}; choose from {', '.join(LANGUAGES)}")
    if missing_modules := [module for module in _REQUIRED_MODULES if find_spec(module) is None]:
        raise JacrlError(
            f"the library needs {', '.join(missing_modules)}; install jacrl with its extra, jacrl[library]"
        )
    from jacrl.library.store import open_library

    return open_library(language, Path(types) if types else None, Path(aliases) if aliases else None, rebuild)


def retrieve_hits(tasks: TaskSet, gated: bool = True) -> dict[str, list[Hit]]:
    """Return the hits for each task's prompt, by task id. Queries come only from ``task.instruction``."""
    libraries = {language: load_library(language) for language in sorted({_get_language(task) for task in tasks})}
    return {task.id: select_prompt_hits(libraries[_get_language(task)], task.instruction, gated) for task in tasks}


def with_library(tasks: TaskSet) -> TaskSet:
    """Return ``tasks`` with API reference in their prompts. A prompt is unchanged if no hit passes the gate."""
    return add_hit_notes(tasks, retrieve_hits(tasks))


def add_hit_notes(tasks: TaskSet, hits: Mapping[str, Sequence[Hit]]) -> TaskSet:
    """Return ``tasks`` with ``hits``, the result of `retrieve_hits`, in their prompts."""
    return TaskSet(replace(task, notes=render_notes(hits[task.id])) for task in tasks)


def _get_language(task: Task) -> str:
    return task.track.partition("-")[0]
