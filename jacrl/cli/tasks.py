"""``jacrl tasks``: create and check tasks."""

import json
from collections import Counter
from dataclasses import asdict, astuple
from pathlib import Path
from typing import Annotated

import typer

from jacrl.cli import _options as opt
from jacrl.cli._option_groups import expand_option_groups
from jacrl.io.console import print_stderr, print_stdout, print_table
from jacrl.tasks.task import DEV_SHARE, HOLDOUT_SHARE

app = typer.Typer(help="Mine, build, audit and show tasks.", no_args_is_help=True)

DirectoryArgument = Annotated[
    str | None, typer.Argument(help="A task directory, or the shipped jac-hole (default), jac-file or node.")
]
DirectoryOption = Annotated[
    str | None, typer.Option("--tasks", metavar="DIR", help="The task directory, as an option.")
]
Output = Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The output directory.")]
Split = Annotated[str | None, typer.Option(help="Only train, dev or holdout.")]
_SPLIT_SIZE_HELP = "A fraction below 1, or a task count. Defaults to the value of the previous build in DIR, or {}."


@app.command("mine")
@expand_option_groups
def mine_drivers(
    src: Annotated[Path, typer.Argument(help="A Jac project or file.")],
    output: Output,
    documented_only: Annotated[bool, typer.Option("--documented-only", help="Skip units without a docstring.")] = False,
    grader_options: opt.GraderOptions = opt.GRADER,
    as_json: opt.Json = False,
) -> None:
    """Create a driver from each unit that affects a program's output."""
    from jacrl.authoring.mine import mine_project

    with grader_options.open_grader() as grader:
        findings = mine_project(grader, src, output, documented_only)
    counts = Counter(finding.result for finding in findings)
    if as_json:
        return print_stdout(json.dumps({"counts": counts, "findings": [asdict(finding) for finding in findings]}))
    print_table(("file", "unit", "result", "detail"), (astuple(finding) for finding in findings))
    file_count = len({finding.file for finding in findings})
    summary = ", ".join(f"{count} {result}" for result, count in counts.most_common())
    return print_stdout(f"\n{file_count} files: {summary}")


@app.command("build")
@expand_option_groups
def build_task_directory(
    drivers: Annotated[Path, typer.Argument(help="A directory of drivers.")],
    output: Output,
    holdout: Annotated[float | None, typer.Option(help=_SPLIT_SIZE_HELP.format(HOLDOUT_SHARE))] = None,
    dev: Annotated[float | None, typer.Option(help=_SPLIT_SIZE_HELP.format(DEV_SHARE))] = None,
    splits_from: Annotated[
        str | None, typer.Option(metavar="DIR", help="Reuse the splits of this task directory.")
    ] = None,
    grader_options: opt.GraderOptions = opt.GRADER,
    as_json: opt.Json = False,
) -> None:
    """Capture each driver's output and write a task directory."""
    from jacrl.authoring.build import build_tasks
    from jacrl.tasks import SPLITS

    with grader_options.open_grader() as grader:
        result = build_tasks(grader, drivers, output, holdout, dev, splits_from)
    for path in result.drivers_without_instruction:
        print_stderr(f'{path}: skipped; replace its instruction="TODO" with an instruction')
    split_sizes = {name: len(result.tasks.split(name)) for name in SPLITS}
    if as_json:
        return print_stdout(
            json.dumps({"tasks": len(result.tasks), **split_sizes, "left_out": len(result.drivers_without_instruction)})
        )
    summary = ", ".join(f"{size} {name}" for name, size in split_sizes.items())
    return print_stdout(f"{output}: {len(result.tasks)} tasks ({summary})")


@app.command("audit")
@expand_option_groups
def audit_task_directory(
    directory: DirectoryArgument = None,
    tasks: DirectoryOption = None,
    split: Split = None,
    survivors: Annotated[bool, typer.Option("--survivors", help="Show each mutant that still passes.")] = False,
    grader_options: opt.GraderOptions = opt.GRADER,
    as_json: opt.Json = False,
) -> None:
    """Grade exploits and mutants of each task, and check for leaks. Exits 1 if a task or a split is unsound."""
    from jacrl.authoring.audit import audit_tasks
    from jacrl.grading.display import format_output_diff
    from jacrl.tasks import load_tasks

    task_set = load_tasks(directory or tasks)
    with grader_options.open_grader() as grader:
        report = audit_tasks(grader, task_set, task_set.split(split) if split else None)
    if as_json:
        print_stdout(
            json.dumps({"sound": report.sound, "mutants": report.mutants, "caught": report.caught, **asdict(report)})
        )
    else:
        rows = (
            (task.task_id, f"{task.mutants - len(task.survivors)}/{task.mutants}", ", ".join(task.faults))
            for task in report.tasks
        )
        print_table(("task", "mutants caught", "faults"), rows)
        for task in report.tasks if survivors else []:
            for mutant in task.survivors:
                lines = format_output_diff(task_set[task.task_id].refbody, mutant).split("\n")[2:]
                print_stdout(
                    "\n".join([f"{task.task_id} survives:", *(f"  {line}" for line in lines if line[0] in "+-")])
                )
        for leak in report.leaks:
            print_stdout(f"leak: {leak}")
        unsound_count = sum(bool(task.faults) for task in report.tasks)
        percentage = f" ({report.caught / report.mutants:.1%})" if report.mutants else ""
        mutant_summary = f"{report.caught} of {report.mutants} mutants caught{percentage}"
        print_stdout(
            f"\n{len(report.tasks)} tasks: {unsound_count} unsound, {len(report.leaks)} leaks, {mutant_summary}"
        )
    raise typer.Exit(0 if report.sound else 1)


@app.command("show")
def show_tasks(
    task_id: Annotated[str | None, typer.Argument(help="Show this task in full; without it, list them all.")] = None,
    tasks: DirectoryOption = None,
    split: Split = None,
    as_json: opt.Json = False,
) -> None:
    """List the tasks, or show one with its prompt, refbody and expected output."""
    from jacrl.tasks import load_tasks

    task_set = load_tasks(tasks, split)
    if task_id is None:
        columns = ("id", "split", "family", "source")
        rows = [{name: getattr(task, name) for name in columns} for task in task_set]
        return print_stdout(json.dumps(rows)) if as_json else print_table(columns, (list(row.values()) for row in rows))
    task = task_set[task_id]
    if as_json:
        return print_stdout(json.dumps({**asdict(task), "messages": task.messages}))
    sections = {
        "prompt": task.messages[-1]["content"],
        "refbody": task.refbody,
        "expected output": task.expected_stdout,
    }
    heading = f"{task.id} ({task.split}, {task.family}, from {task.source})"
    return print_stdout("\n\n".join([heading, *(f"--- {title}\n{text}" for title, text in sections.items())]))
