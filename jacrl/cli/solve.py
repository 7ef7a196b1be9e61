"""``jacrl solve``."""

import json
import os
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from jacrl.cli import _options as opt
from jacrl.cli._option_groups import expand_option_groups
from jacrl.errors import JacrlError
from jacrl.io.console import print_stderr, print_stdout
from jacrl.io.files import read_text
from jacrl.tasks import TaskSet
from jacrl.tasks.token_limits import choose_token_limit

if TYPE_CHECKING:
    from jacrl.solve.solver import Solution

_OUTPUT_LINES = 20


@expand_option_groups
def command(
    file: Annotated[Path, typer.Argument(help="Has a __HOLE__ line or HOLE markers; with --spec, it may be new.")],
    model: Annotated[str, typer.Option("--model", "-m", help=opt.MODEL_HELP)],
    instruction: Annotated[str | None, typer.Option("--instruction", "-i", help="What the hole must do.")] = None,
    spec: Annotated[str | None, typer.Option(help="Write the whole file from this text, or this file's text.")] = None,
    write: Annotated[bool, typer.Option("--write", help="Change FILE; without it, only print the diff.")] = False,
    samples: Annotated[int, typer.Option("--samples", "-k", help="Answers drawn in a round.")] = 8,
    rounds: Annotated[int, typer.Option(help="While no answer runs, show the model its errors and draw again.")] = 2,
    root: Annotated[Path | None, typer.Option(help="The project of FILE's imports; by default its directory.")] = None,
    prompt_options: opt.PromptOptions = opt.PROMPT,
    sampling_options: opt.SamplingOptions = opt.SAMPLING,
    source_options: opt.SourceOptions = opt.SOURCE,
    grader_options: opt.GraderOptions = opt.GRADER,
    as_json: opt.Json = False,
) -> None:
    """Fill a file's hole, or write a file from a spec, with the best of k answers."""
    from jacrl.evaluation.source import GroupSampling
    from jacrl.solve.solver import solve_task
    from jacrl.solve.source_file import attach_imports, create_from_spec, read_hole

    if spec is not None and instruction:
        raise JacrlError("--instruction is for a hole and --spec for a whole file; give one of them")
    source_file = read_hole(file, instruction) if spec is None else create_from_spec(file, _read_spec(spec))
    # A reply may repeat the whole file, and a spec does not say how long that is.
    token_limit = choose_token_limit([source_file.task], None, bool(source_options.thinking)) * (
        1 if spec is None else 4
    )
    given = {name: value for name, value in vars(sampling_options).items() if value is not None}
    sampling = GroupSampling(n=samples, **{"max_new_tokens": token_limit} | given)
    source = source_options.open_source(model)
    with grader_options.open_grader() as grader:
        [task] = prompt_options.apply_to(TaskSet([attach_imports(source_file, grader, root)]), model)
        solution = solve_task(source, task, grader, sampling, rounds)
    diff = "" if solution.body is None else source_file.diff(solution.body)
    if as_json or diff:
        print_stdout(json.dumps({"file": str(file), **asdict(solution), "diff": diff}) if as_json else diff)
    if solution.body is None:
        raise JacrlError(f"{file}: no answer ran, so it is unchanged. The closest failed with:\n{solution.error}")
    print_stderr(_format_evidence(solution))
    if write and solution.truncated:
        raise JacrlError(f"{file}: unchanged, since the token limit cut this answer off; raise --max-new-tokens")
    if write:
        source_file.write(solution.body)
    print_stderr(f"wrote {file}" if write else "nothing was written; add --write to keep this answer")


def _read_spec(spec: str) -> str:
    """Return the text of ``spec``. A single word is taken as a file name, even if that file is missing."""
    return read_text(Path(spec)) if len(spec.split()) == 1 or os.path.isfile(spec) else spec


def _format_evidence(solution: "Solution") -> str:
    ran = f"{solution.ran} of {solution.drawn} answers ran in round {solution.rounds}"
    warning = "\nwarning: the token limit cut this answer off; raise --max-new-tokens" * solution.truncated
    if not solution.stdout.strip():
        return f"{ran}. This one prints nothing, so all that is known is that it runs.{warning}"
    warning += "\nwarning: the file prints the same with an empty hole, so this answer may do nothing" * solution.idle
    lines = solution.stdout.splitlines()
    shown = [*lines[:_OUTPUT_LINES], *["..."] * (len(lines) > _OUTPUT_LINES)]
    return "\n  ".join([f"{ran}, and {solution.agreed} printed:", *shown]) + warning
