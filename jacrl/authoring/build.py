"""Build a task directory from a directory of drivers."""

import shutil
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from jacrl.authoring.capture import capture_outputs
from jacrl.authoring.drivers import NEEDS_INSTRUCTION, MissingHoleError, find_marker_line, read_driver
from jacrl.authoring.split import require_size, split_tasks
from jacrl.errors import JacrlError
from jacrl.grading.grader import Grader
from jacrl.io.directories import replace_directory
from jacrl.io.files import list_source_files
from jacrl.languages import DRIVER_SUFFIXES, Language
from jacrl.languages.base import Run
from jacrl.tasks import Task, TaskSet
from jacrl.tasks.storage import locate_tasks, read_splits, render_task_files


@dataclass(frozen=True)
class BuildResult:
    tasks: TaskSet
    drivers_without_instruction: list[Path]
    """Mined drivers that were skipped because their instruction is still ``TODO``."""


def build_tasks(
    grader: Grader,
    drivers: Path,
    output_directory: Path,
    holdout: float | None = None,
    dev: float | None = None,
    splits_from: str | None = None,
) -> BuildResult:
    """Capture each driver's output, split the tasks and write them. On error, ``output_directory`` is unchanged.

    ``holdout`` and ``dev`` default to the sizes that ``output_directory`` was last built with. ``splits_from`` is a
    task directory or track whose split assignments apply to the sources that are new in ``output_directory``.
    """
    has_splits = (output_directory / "splits.json").is_file()
    if output_directory.is_file() or (any(output_directory.glob("*")) and not has_splits):
        raise JacrlError(f"{output_directory}: exists and is not a task directory; choose an empty or new directory")
    previous_splits = read_splits(output_directory) if has_splits else {}
    imported_splits = {"sources": read_splits(locate_tasks(splits_from)).get("sources", {}) if splits_from else {}}
    previous_splits["sources"] = imported_splits["sources"] | previous_splits.get("sources", {})
    requested_sizes = {name: size for name, size in (("holdout", holdout), ("dev", dev)) if size is not None}
    stored_sizes = previous_splits.get("sizes", {})
    tasks_by_path, errors, without_instruction = _read_drivers(grader, drivers)
    tasks = []
    captures = capture_outputs(grader, [(task.track, partial(_run_refbody, task)) for task in tasks_by_path.values()])
    for (path, task), result in zip(tasks_by_path.items(), captures, strict=True):
        if result.reason:
            errors.append(f"{path}:{find_marker_line(path)}: {result.reason}: {result.detail}")
        tasks.append(replace(task, expected_stdout=result.stdout))
    if errors:
        raise JacrlError("\n".join([f"nothing was written; faulty drivers: {len(errors)}", *sorted(errors)]))
    if not tasks:
        cause = (
            f"all {len(without_instruction)} drivers need an instruction"
            if without_instruction
            else "it contains no .jac or .mjs driver"
        )
        raise JacrlError(f"{drivers}: nothing to build: {cause}")
    sizes = stored_sizes | requested_sizes
    ordered_tasks, source_splits = split_tasks(tasks, previous_splits, **sizes)
    for name, size in requested_sizes.items():
        if size != stored_sizes.get(name):
            require_size(ordered_tasks, name, size, fresh_tasks=split_tasks(tasks, imported_splits, **sizes)[0])
    _write_task_directory(output_directory.resolve(), render_task_files(ordered_tasks, source_splits, sizes))
    return BuildResult(ordered_tasks, without_instruction)


def _read_drivers(grader: Grader, drivers: Path) -> tuple[dict[Path, Task], list[str], list[Path]]:
    """Return the valid tasks by path, the error messages, and the drivers that need an instruction."""
    root = drivers if drivers.is_dir() else drivers.parent
    tasks_by_path: dict[Path, Task] = {}
    errors: dict[Path, JacrlError] = {}
    path_by_id: dict[str, Path] = {}
    for path in list_source_files(drivers, DRIVER_SUFFIXES):
        try:
            task = read_driver(path, *path.relative_to(root).parent.parts[:1])
        except JacrlError as error:
            errors[path] = error
            continue
        if (first_path := path_by_id.setdefault(task.id.casefold(), path)) != path:
            errors[path] = JacrlError(
                f"{path}:{find_marker_line(path)}: repeats the id {task.id!r} of {first_path}; rename one"
            )
        tasks_by_path[path] = task
    jobs = [
        (task.track, partial(_inspect_task, task, path.resolve(), root.resolve()))
        for path, task in tasks_by_path.items()
    ]
    imported_paths: set[Path] = set()
    results = grader.call_all_and_wait(jobs, "Extraction")
    for path, (task, support_paths, defect) in zip(list(tasks_by_path), results, strict=True):
        tasks_by_path[path] = task
        imported_paths |= support_paths
        if defect:
            errors[path] = JacrlError(f"{path}:{find_marker_line(path)}: {defect}")
    reported_errors = {
        path: error
        for path, error in errors.items()
        if not (isinstance(error, MissingHoleError) and path.resolve() in imported_paths)
    }
    without_instruction = [path for path, task in tasks_by_path.items() if task.instruction == NEEDS_INSTRUCTION]
    valid_tasks = {
        path: task
        for path, task in tasks_by_path.items()
        if path not in reported_errors and task.instruction != NEEDS_INSTRUCTION
    }
    return valid_tasks, [str(error) for error in reported_errors.values()], without_instruction


def _inspect_task(task: Task, path: Path, root: Path, language: Language) -> tuple[Task, set[Path], str]:
    """Return ``task`` with its files and toolchain, the paths of those files, and its refbody's defect or ``""``."""
    files = language.read_support_files(path, root)
    task = replace(task, files=tuple(sorted(files.values())), toolchain=language.get_version())
    extraction = language.read(task, task.answer)
    defect = extraction.defect or (not extraction.has_code and "the hole contains no code")
    if not defect and extraction.body.split() != task.refbody.split():
        defect = "extraction would treat the refbody as an echo of the surrounding lines; widen the hole"
    return task, set(files), defect or ""


def _run_refbody(task: Task, language: Language) -> Run:
    return language.run(task, task.refbody)


def _write_task_directory(output_directory: Path, files: dict[str, str]) -> None:
    """Replace ``output_directory`` atomically with ``files``, preserving the entries that the user added to it."""
    with replace_directory(output_directory) as staging:
        (staging / "refbodies").mkdir()
        for name, text in files.items():
            (staging / name).write_text(text, encoding="utf-8")
        if output_directory.exists():
            generated_names = {entry.name for entry in staging.iterdir()}
            shutil.copytree(
                output_directory,
                staging,
                symlinks=True,
                ignore=lambda directory, _: generated_names if Path(directory) == output_directory else (),
                dirs_exist_ok=True,
            )
