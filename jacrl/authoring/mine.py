"""Make drivers from the units of any Jac project."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from jacrl.authoring.capture import capture_outputs
from jacrl.authoring.drivers import MAX_DRIVER_BYTES, NEEDS_INSTRUCTION, build_hole_marker
from jacrl.errors import JacrlError
from jacrl.grading.grader import Grader
from jacrl.io.files import list_source_files, read_text, write_atomic
from jacrl.languages.jac.mining import (
    SOURCE_SUFFIX,
    TRACK,
    HoleCandidate,
    Program,
    build_driver,
    cut_holes,
    load_program,
    run_program,
)

_MAX_TASK_ID_LENGTH = 110


@dataclass(frozen=True)
class Finding:
    """The result of mining one file, or one unit in it."""

    file: str
    unit: str
    result: str
    """``mined``, ``needs an instruction``, ``kept your edited driver``, or the reason for skipping it."""
    detail: str = ""


def mine_project(
    grader: Grader, source_path: Path, output_directory: Path, documented_only: bool = False
) -> list[Finding]:
    """Write a driver for each unit that affects a deterministic program's output.

    Return a finding for each unit, and for each file that is skipped.
    """
    root = (source_path if source_path.is_dir() else source_path.parent).resolve()
    paths = _list_program_paths(source_path, root, output_directory)
    programs = grader.call_all_and_wait(
        [(TRACK, partial(load_program, path, root, MAX_DRIVER_BYTES)) for path in paths], "Extraction"
    )
    _capture_stdout(grader, [program for program in programs if not program.skipped])
    deterministic_programs = [program for program in programs if not program.skipped]
    candidate_lists = grader.call_all_and_wait(
        [(TRACK, partial(cut_holes, program, root, documented_only)) for program in deterministic_programs], "Mining"
    )
    importers = {path: program.path for program in deterministic_programs for path in program.dependencies[1:]}
    findings = []
    for program in programs:
        if program.skipped and program.path in importers:
            program.skipped = ("part of another program", str(importers[program.path].relative_to(root)))
        if program.skipped:
            findings.append(Finding(str(program.path.relative_to(root)), "", *program.skipped))
    candidates_by_path = {
        program.path: candidates for program, candidates in zip(deterministic_programs, candidate_lists, strict=True)
    }
    mined_programs = [program for program in deterministic_programs if not program.skipped]
    findings += _write_drivers(mined_programs, candidates_by_path, root, output_directory)
    return sorted(findings, key=lambda finding: finding.file)


def _list_program_paths(source_path: Path, root: Path, output_directory: Path) -> list[Path]:
    """Return the source files at ``source_path``, excluding those in an ``output_directory`` below ``root``."""
    resolved_output = output_directory.resolve()
    if resolved_output == root:
        raise JacrlError(f"{output_directory}: the output directory is the source directory; choose another directory")
    paths = [path.resolve() for path in list_source_files(source_path, {SOURCE_SUFFIX}, follow_links=False)]
    paths = [path for path in paths if not (path.is_relative_to(resolved_output) and root in resolved_output.parents)]
    if not paths:
        raise JacrlError(f"{source_path}: contains no {SOURCE_SUFFIX} file")
    return paths


def _capture_stdout(grader: Grader, programs: list[Program]) -> None:
    """Set each program's ``stdout``, and its ``skipped`` if it fails, prints nothing or is not deterministic."""
    captures = capture_outputs(grader, [(TRACK, partial(run_program, program)) for program in programs])
    for program, capture in zip(programs, captures, strict=True):
        program.stdout = capture.stdout
        if capture.reason:
            is_server_only = program.needs_server and capture.reason == "prints nothing"
            program.skipped = ("needs a server", "") if is_server_only else (capture.reason, capture.detail)


def _write_drivers(
    programs: list[Program], candidates_by_path: dict[Path, list[HoleCandidate]], root: Path, output_directory: Path
) -> list[Finding]:
    program_names = _build_program_names(programs, root)
    sources = _assign_sources(programs, program_names)
    findings: list[Finding] = []
    id_counts: Counter[str] = Counter()
    mined_units: set[tuple[str, tuple[str, ...], str]] = set()
    for program in programs:
        relative_path, candidates = program.path.relative_to(root), candidates_by_path[program.path]
        if not candidates:
            findings.append(Finding(str(relative_path), "", "has no units"))
        unit_name_counts = Counter(candidate.unit.path[-1] for candidate in candidates)
        for candidate in candidates:
            unit, source = candidate.unit, sources[program.path]
            result, detail = candidate.skip_reason, ""
            if not result and (source, unit.path, candidate.refbody) in mined_units:
                result = "mined from another program"
            if not result:
                mined_units.add((source, unit.path, candidate.refbody))
                label = unit.path[-1] if unit_name_counts[unit.path[-1]] == 1 else "_".join(unit.path)
                task_id = f"{program_names[program.path]}_{_sanitize_name(label)}"[-_MAX_TASK_ID_LENGTH:]
                id_counts[task_id.casefold()] += 1
                task_id += f"_{id_counts[task_id.casefold()]}" if id_counts[task_id.casefold()] > 1 else ""
                family = relative_path.parts[0] if len(relative_path.parts) > 1 else "general"
                marker = build_hole_marker(
                    id=task_id, family=family, source=source, instruction=unit.instruction or NEEDS_INSTRUCTION
                )
                directory = (
                    output_directory / program_names[program.path] if program.support_files else output_directory
                )
                for name, text in program.support_files.items():
                    _write_if_missing(directory / name, text)
                driver_path = directory / f"{task_id}{SOURCE_SUFFIX}"
                result, detail = "mined" if unit.instruction else "needs an instruction", str(driver_path)
                if not _write_if_missing(driver_path, build_driver(candidate, marker)):
                    result = "kept your edited driver"
            findings.append(Finding(str(relative_path), ".".join(unit.path), result, detail))
    return findings


def _build_program_names(programs: list[Program], root: Path) -> dict[Path, str]:
    """Name each program after its file's stem, or after its path below ``root`` if the stem is not unique."""
    paths = [program.path for program in programs]
    stem_counts = Counter(path.stem for path in paths)
    return {
        path: _sanitize_name(path.stem if stem_counts[path.stem] == 1 else str(path.relative_to(root).with_suffix("")))
        for path in paths
    }


def _assign_sources(programs: list[Program], program_names: dict[Path, str]) -> dict[Path, str]:
    """Return each program's source. Programs that share a local file contain each other's refbodies, so share one."""
    clusters: list[tuple[set[Path], list[Path]]] = []
    for program in programs:
        overlapping = [cluster for cluster in clusters if not cluster[0].isdisjoint(program.dependencies)]
        clusters = [cluster for cluster in clusters if cluster not in overlapping]
        members = [program.path, *(path for _, paths in overlapping for path in paths)]
        clusters.append((set(program.dependencies).union(*(files for files, _ in overlapping)), members))
    return {path: min(program_names[member] for member in members) for _, members in clusters for path in members}


def _write_if_missing(path: Path, text: str) -> bool:
    """Write ``text`` unless ``path`` exists, since the user may have edited it. Return whether it contains ``text``."""
    if path.exists():
        return read_text(path) == text
    write_atomic(path, text)
    return True


def _sanitize_name(name: str) -> str:
    return re.sub(r"\W+", "_", name)
