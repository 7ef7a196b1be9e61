"""``jacrl harvest``."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from jacrl.cli import _options as opt
from jacrl.cli._option_groups import expand_option_groups
from jacrl.errors import JacrlError
from jacrl.io.console import print_stdout
from jacrl.tasks import TaskSet, load_tasks


@expand_option_groups
def command(
    model: opt.Model,
    output: Annotated[Path, typer.Option(*opt.OUTPUT, metavar="DIR", help="The dataset's directory.")],
    tasks: opt.Tasks = None,
    rung: Annotated[str, typer.Option(metavar="N", help="Sample the first N training tasks.")] = "all",
    task: opt.TaskIds = None,
    samples: Annotated[int, typer.Option("--samples", "-k", min=1, help="Answers drawn for each task.")] = 8,
    per_task: Annotated[int, typer.Option("--per-task", "--per_task", help="The most answers kept for one.")] = 4,
    prompt_options: opt.PromptOptions = opt.PROMPT,
    sampling_options: opt.SamplingOptions = opt.SAMPLING,
    source_options: opt.SourceOptions = opt.SOURCE,
    grader_options: opt.GraderOptions = opt.GRADER,
    as_json: opt.Json = False,
) -> None:
    """Keep a model's passing answers to training tasks as a dataset. The same command again continues."""
    from jacrl.evaluation.evaluator import require_judged
    from jacrl.harvest import harvest_answers

    options = sampling_options.build_eval_options(samples, greedy=False)
    all_tasks = load_tasks(tasks)
    selected_tasks = TaskSet(all_tasks[task_id] for task_id in dict.fromkeys(task)) if task else all_tasks.rung(rung)
    source = source_options.open_source(model)
    with grader_options.open_grader() as grader:
        result = harvest_answers(
            source, prompt_options.apply_to(selected_tasks, model, all_tasks), output, grader, options, per_task
        )
    if as_json:
        print_stdout(json.dumps({"folder": str(output), **asdict(result)}))
    else:
        print_stdout(f"{result.passed} of {result.samples} samples passed, on {result.solved} of {result.tasks} tasks")
        print_stdout(f"kept {result.rows} distinct answers in {output}")
    require_judged(output, result.grader_errors)
    if not result.rows:
        raise JacrlError("no answer passed, so the dataset is empty; draw more samples, or use a stronger model")
