"""``jacrl library``."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from jacrl.cli import _options as opt
from jacrl.cli._option_groups import expand_option_groups
from jacrl.errors import JacrlError
from jacrl.io.console import print_stderr, print_stdout, print_table
from jacrl.tasks import load_tasks

if TYPE_CHECKING:
    from jacrl.evaluation.library_bench import Scoreboard

_SAMPLING = opt.SamplingOptions(temperature=0.1)
app = typer.Typer(help="Build, search and measure the API library.", no_args_is_help=True)

Language = Annotated[str, typer.Argument(help="jac or node.", show_default=False)]
Aliases = Annotated[Path | None, typer.Option(metavar="FILE", help="An alias file to use instead of the shipped one.")]


@app.command("build")
def build_library(
    language: Language,
    types: Annotated[
        Path | None, typer.Option(metavar="PATH", help="A directory or tarball of @types/node, instead of npm's.")
    ] = None,
    aliases: Aliases = None,
    as_json: opt.Json = False,
) -> None:
    """Rebuild a library. Otherwise it is built on first use."""
    from jacrl.library import load_library

    library = load_library(language, types, aliases, rebuild=True)
    if as_json:
        print_stdout(
            json.dumps({"language": language, "leaves": len(library), "unused_aliases": library.unused_aliases})
        )
        return
    print_stdout(f"{language}: {len(library)} leaves")
    if library.unused_aliases:
        print_stderr(f"these names in the alias file match no leaf: {', '.join(library.unused_aliases)}")


@app.command("search")
def search_library(
    language: Language,
    query: Annotated[
        list[str], typer.Argument(help="A description of an operation, or a leaf name.", show_default=False)
    ],
    top: Annotated[int, typer.Option(min=1, help="The maximum number of hits.")] = 3,
    ungated: Annotated[bool, typer.Option("--ungated", help="Show the top leaves regardless of score.")] = False,
    aliases: Aliases = None,
    as_json: opt.Json = False,
) -> None:
    """Show the leaves that pass the gate."""
    from jacrl.library import load_library

    library = load_library(language, aliases=aliases)
    hits = (library.rank if ungated else library.search)(" ".join(query), top)
    if as_json:
        print_stdout(json.dumps([{**asdict(hit.leaf), "score": hit.score} for hit in hits]))
    elif hits:
        print_stdout("\n\n".join(f"{hit.name} ({hit.score:.2f})\n{hit.leaf.render()}" for hit in hits))
    else:
        print_stderr(f"no leaf reaches the minimum score {library.gate.floor}; --ungated shows the top leaves")


@app.command("bench")
@expand_option_groups
def benchmark_library(
    model: opt.Model,
    output: Annotated[
        Path | None, typer.Option(*opt.OUTPUT, metavar="DIR", help="By default a directory under runs/library.")
    ] = None,
    tasks: opt.Tasks = None,
    split: Annotated[str, typer.Option(help="dev, train or holdout.")] = "dev",
    limit: Annotated[int | None, typer.Option(min=1, help="Only the first N tasks.")] = None,
    runs: Annotated[int, typer.Option(min=1, help="The number of samples per prompt.")] = 3,
    sampling_options: opt.SamplingOptions = _SAMPLING,
    source_options: opt.SourceOptions = opt.SOURCE,
    grader_options: opt.GraderOptions = opt.GRADER,
    as_json: opt.Json = False,
) -> None:
    """Compare blind, ungated and gated prompts, and list each task won and lost. Rerun the command to resume."""
    from jacrl.evaluation.evaluator import build_default_directory
    from jacrl.evaluation.library_bench import run_bench

    options = sampling_options.build_eval_options(runs, greedy=False)
    selected_tasks = load_tasks(tasks, split)[:limit]
    source = source_options.open_source(model)
    with grader_options.open_grader() as grader:
        default_name = build_default_directory(source, selected_tasks, grader, options).name
        output_directory = output or Path("runs", "library", default_name)
        print_stderr(f"comparing prompts for {model} on {len(selected_tasks)} {split} tasks into {output_directory}")
        scoreboard = run_bench(source, selected_tasks, output_directory, grader, options)
    if as_json:
        print_stdout(json.dumps({"folder": str(output_directory), **scoreboard.to_dict()}))
    else:
        _print_scoreboard(scoreboard)
    if scoreboard.unjudged:
        raise JacrlError(
            f"tasks excluded after grader errors: {', '.join(scoreboard.unjudged)}; rerun the command to regrade them"
        )


def _print_scoreboard(scoreboard: "Scoreboard") -> None:
    from jacrl.evaluation.display import format_decimal, format_lift, format_rate

    run_count = scoreboard.options.samples
    print_table(
        (
            "arm",
            "pass rate",
            f"passed of {scoreboard.tasks}, by run",
            "graded (do-nothing)",
            "prompts with leaves",
            "truncated",
        ),
        (
            (
                arm.name,
                format_rate(arm.pass_rate),
                " ".join(map(str, arm.passed_by_run)),
                f"{format_decimal(arm.graded_score)} ({format_decimal(scoreboard.baseline_graded_score)})",
                arm.spoke,
                f"{arm.outcomes.get('truncated', 0)} of {run_count * scoreboard.tasks}",
            )
            for arm in scoreboard.arms
        ),
    )
    for arm in scoreboard.arms:
        if lift := arm.lift:
            lift_text = f"{format_lift(lift)} points"
            print_stdout(
                f"\n{arm.name} against blind: {lift_text}, {lift.verdict}; won {len(arm.won)}, lost {len(arm.lost)}"
            )
        for outcome, changes in (("won", arm.won), ("lost", arm.lost)):
            for change in changes:
                pass_counts = f"{round(change.blind * run_count)} -> {round(change.passed * run_count)} of {run_count}"
                print_stdout(f"  {outcome} {change.task_id}: {pass_counts}, with {', '.join(change.leaves)}")
