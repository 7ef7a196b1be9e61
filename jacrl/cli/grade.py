"""``jacrl grade``: grade a JSON Lines file of completions."""

import contextlib
import json
import sys
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from jacrl.cli import _options as opt
from jacrl.cli._option_groups import expand_option_groups
from jacrl.errors import JacrlError
from jacrl.io.console import print_stderr, print_stdout, track_progress


@expand_option_groups
def command(
    file: Annotated[Path, typer.Argument(help="JSON Lines of task_id and completion; - for standard input.")],
    output: Annotated[Path | None, typer.Option("--output", "-o", help="By default, standard output.")] = None,
    tasks: opt.Tasks = None,
    formula: opt.Formula = "dense_v2",
    similarity: opt.Similarity = "rapidfuzz",
    grader_options: opt.GraderOptions = opt.GRADER,
    as_json: opt.Json = False,
) -> None:
    """Grade completions, writing one grade per line in input order. Exits 1 on an invalid line or a grader error."""
    from jacrl.grading.batch import grade_lines
    from jacrl.io.files import open_atomic
    from jacrl.tasks.storage import load_shipped_tasks, load_tasks

    if output and output.exists() and file.exists() and output.samefile(file):
        raise JacrlError(f"{output}: the grades would overwrite the completions; choose another output file")
    task_set = load_tasks(tasks) if tasks else load_shipped_tasks()
    counts: Counter[str] = Counter()
    with contextlib.ExitStack() as stack:
        input_stream = sys.stdin.buffer if str(file) == "-" else stack.enter_context(file.open("rb"))
        grader = stack.enter_context(grader_options.open_grader(formula=formula, similarity=similarity))
        output_stream = stack.enter_context(open_atomic(output)) if output else sys.stdout.buffer
        for row in track_progress(grade_lines(grader, task_set, input_stream), "Grading"):
            counts[row.get("status", "bad_line")] += 1
            if "error" in row:
                print_stderr(f"{file}:{row['line']}: {row['error']}")
            output_stream.write(json.dumps(row).encode() + b"\n")
    summary = f"{counts.total()} lines" + "".join(f", {count} {status}" for status, count in counts.most_common())
    (print_stdout if output else print_stderr)(json.dumps({"lines": counts.total(), **counts}) if as_json else summary)
    raise typer.Exit(1 if counts["bad_line"] or counts["grader_error"] else 0)
