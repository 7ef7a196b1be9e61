"""A Jac file together with the annexes and local modules that it needs."""

from collections.abc import Callable
from pathlib import Path

from jacrl.io.files import read_text
from jacrl.languages.jac.outline import Import, Outline, apply_edits

PROGRAM_FILE = "program.jac"
"""The file name under which every program runs."""
type OutlineBuilder = Callable[[str], Outline]


def is_annex(path: Path) -> bool:
    return path.name.endswith((".impl.jac", ".test.jac"))


def find_annexes(path: Path) -> list[Path]:
    """Return the files with ``impl`` blocks for ``path``, from the directories that Jac searches."""
    name, directory = path.name.removesuffix(".jac"), path.parent
    candidates = [
        annex for search_directory in (directory, directory / "impl") for annex in search_directory.glob("*.impl.jac")
    ]
    return sorted(
        [annex for annex in candidates if annex.name.startswith(name + ".")]
        + [*directory.glob(f"{name}.impl/*.impl.jac")]
    )


def resolve_import(importer: Path, import_: Import, root: Path) -> list[Path]:
    """Return the local files that ``import_`` loads, outermost package first; none for an installed module."""
    dot_count = len(import_.module) - len(import_.module.lstrip("."))
    parts = [part for part in import_.module.split(".") if part]
    for base in [importer.parents[min(dot_count, len(importer.parents)) - 1]] if dot_count else [importer.parent, root]:
        module_paths = [parts[: index + 1] for index in range(len(parts))] + [
            [*parts, name] for name, _ in import_.items
        ]
        suffixes = ("/__init__.jac", ".jac", "/__init__.py", ".py")
        candidate_lists = (
            [Path(f"{base.joinpath(*module_path)}{suffix}") for suffix in suffixes] for module_path in module_paths
        )
        resolved_paths = [next(filter(Path.is_file, paths), None) for paths in candidate_lists]
        if any(resolved_paths):
            return [path for path in resolved_paths if path and path.is_relative_to(root)]
    return []


def find_dependencies(build_outline: OutlineBuilder, path: Path, root: Path) -> list[Path]:
    """Return every local file below ``root`` that running ``path`` needs, starting with ``path``."""
    dependencies = [path]
    for current_path in dependencies:
        direct_dependencies = (
            find_annexes(current_path) if current_path.suffix == ".jac" and not is_annex(current_path) else []
        )
        # Python's `import x` and `from x import y` both have the module name as the second word.
        text = (
            read_text(current_path)
            if current_path.suffix == ".jac"
            else _convert_python_imports(read_text(current_path))
        )
        for import_ in build_outline(text).imports:
            direct_dependencies += resolve_import(current_path, import_, root)
        dependencies += [
            dependency for dependency in dict.fromkeys(direct_dependencies) if dependency not in dependencies
        ]
    return dependencies


def _convert_python_imports(python_source: str) -> str:
    lines = (line.split() for line in python_source.splitlines())
    return "".join(
        f"import {words[1].rstrip(',')};\n" for words in lines if len(words) > 1 and words[0] in ("import", "from")
    )


def read_support_files(path: Path, dependencies: list[Path], root: Path) -> dict[Path, tuple[str, str]]:
    """Map each of ``dependencies`` except ``path`` to its name in the run directory and its text."""
    files: dict[Path, tuple[str, str]] = {}
    annexes = find_annexes(path)
    for dependency in dependencies:
        base = path.parent if dependency.is_relative_to(path.parent) else root
        if dependency in annexes:
            files[dependency] = (
                f"{PROGRAM_FILE.removesuffix('.jac')}.impl/{len(files)}.impl.jac",
                read_text(dependency),
            )
        elif dependency != path:
            files[dependency] = (dependency.relative_to(base).as_posix(), read_text(dependency))
    return files


def flatten_program(
    build_outline: OutlineBuilder, path: Path, root: Path, visited: list[Path], inline_imports: bool = True
) -> str:
    """Return the text of ``path`` with its annexes appended and each local Jac import replaced by the module.

    Append ``path`` and each inlined module to ``visited``.
    """
    is_main = not visited
    visited.append(path)
    text = "\n".join(read_text(part).rstrip("\n") + "\n" for part in (path, *find_annexes(path)))
    outline = build_outline(text)
    edits = [(start, end, "") for start, end, is_main_only in outline.entry_blocks if is_main_only and not is_main]
    inlined_modules: dict[tuple[int, int], str] = {}
    for import_ in outline.imports if inline_imports else []:
        modules = resolve_import(path, import_, root)
        is_single_import = sum(other.span == import_.span for other in outline.imports) == 1
        if modules and import_.is_top_level and is_single_import and all(module.suffix == ".jac" for module in modules):
            parts = [
                flatten_program(build_outline, module, root, visited) for module in modules if module not in visited
            ]
            parts += [f"import __main__ as {name};" for name in import_.bound_as.split(".") if name]
            parts += [f"glob {alias} = {name};" for name, alias in import_.items if alias]
            inlined_modules[import_.span] = "\n".join(parts).strip("\n")
    flattened = apply_edits(text, [*edits, *((*span, replacement) for span, replacement in inlined_modules.items())])
    return flattened if is_main else flattened[build_outline(flattened).docstring_end :]
