"""``jacrl rescore``."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from jacrl.cli import _options as opt
from jacrl.cli._option_groups import expand_option_groups
from jacrl.io.console import print_stdout, print_table
from jacrl.tasks import load_tasks
from jacrl.tasks.storage import locate_tasks

if TYPE_CHECKING:
    from jacrl.evaluation.rescore import RescoreResult


@expand_option_groups
def command(
    run: Annotated[Path, typer.Argument(help="A run directory or an eval directory.")],
    tasks: Annotated[
        str | None, typer.Option(metavar="DIR", help="Grade against these tasks, whose prompts must be unchanged.")
    ] = None,
    formula: Annotated[
        str | None, typer.Option(help="dense_v2, pass_first or MODULE:FUNCTION. By default as before.")
    ] = None,
    similarity: Annotated[str | None, typer.Option(help="rapidfuzz or difflib. By default as before.")] = None,
    grader_options: opt.GraderOptions = opt.GRADER,
    as_json: opt.Json = False,
) -> None:
    """Grade saved completions again, without a model. The earlier grades are kept."""
    from jacrl.evaluation.rescore import find_evaluations, read_saved_reward, rescore_all
    from jacrl.runs.directory import Run

    is_run = Run(run).exists()
    directories = find_evaluations([cell.eval_dir for cell in Run(run).cells()] if is_run else [run], run)
    formula, similarity = read_saved_reward(directories, formula, similarity)
    current = load_tasks(tasks) if tasks else None
    with grader_options.open_grader(formula=formula, similarity=similarity) as grader:
        rows = [_build_row(result) for result in rescore_all(directories, grader, current)]
    if as_json:
        print_stdout(json.dumps({"formula": formula, "similarity": similarity, "evaluations": rows}))
    else:
        columns = ("folder", "answers", "changed", "passed_before", "passed_after", "earlier_grades")
        print_table([name.replace("_", " ") for name in columns], ([row[name] for name in columns] for row in rows))
    if is_run:
        from jacrl.ladder.report import write_report

        if tasks:
            Run(run).record_task_directory(locate_tasks(tasks).resolve())
        write_report(run)


def _build_row(result: "RescoreResult") -> dict[str, Any]:
    return {
        "folder": str(result.folder),
        "answers": len(result.after.answers),
        "changed": result.changed,
        "passed_before": sum(answer.grade.passed for answer in result.before.answers),
        "passed_after": sum(answer.grade.passed for answer in result.after.answers),
        "earlier_grades": str(result.archive_directory.relative_to(result.folder)) if result.archive_directory else "",
    }
