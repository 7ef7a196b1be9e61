"""``jacrl eval``."""

import json
from pathlib import Path
from typing import Annotated

import typer

from jacrl.cli import _options as opt
from jacrl.cli._option_groups import expand_option_groups
from jacrl.errors import JacrlError
from jacrl.io.console import print_stderr, print_stdout
from jacrl.tasks import TaskSet, load_tasks


@expand_option_groups
def command(
    model: opt.Model,
    output: Annotated[
        Path | None, typer.Option(*opt.OUTPUT, metavar="DIR", help="By default a directory under runs/eval.")
    ] = None,
    tasks: opt.Tasks = None,
    split: Annotated[
        str | None, typer.Option(help="Only this split: holdout, dev or train. By default memorize and holdout.")
    ] = None,
    rung: Annotated[
        str | None, typer.Option(metavar="N", help="The memorize read's tasks. By default the adapter's own, or all.")
    ] = None,
    limit: Annotated[int | None, typer.Option(min=1, help="Only the first N tasks of each read.")] = None,
    task: opt.TaskIds = None,
    samples: Annotated[int, typer.Option("--samples", "-k", help="Also draw K, for pass@k and the selector.")] = 0,
    prompt_options: opt.PromptOptions = opt.PROMPT,
    sampling_options: opt.SamplingOptions = opt.SAMPLING,
    source_options: opt.SourceOptions = opt.SOURCE,
    formula: opt.Formula = "dense_v2",
    similarity: opt.Similarity = "rapidfuzz",
    grader_options: opt.GraderOptions = opt.GRADER,
    as_json: opt.Json = False,
) -> None:
    """Evaluate a model, and save each answer with its grade. The same command again continues.

    An adapter or export of a run gets that run's tasks, prompt, library, quantization and thinking by default.
    """
    from jacrl.evaluation import evaluate
    from jacrl.evaluation.display import print_evaluation
    from jacrl.evaluation.evaluator import build_default_directory, require_judged
    from jacrl.evaluation.storage import build_summary
    from jacrl.models.provenance import read_provenance

    options = sampling_options.build_eval_options(samples, greedy=True)
    provenance = read_provenance(model)
    all_tasks = load_tasks(tasks) if tasks else provenance.load_tasks(model)
    trained = provenance.select_trained(all_tasks, model)
    if task and (split or rung):
        raise JacrlError("--task names the tasks by itself; leave out --split and --rung")
    if task:
        reads = [TaskSet(all_tasks[task_id] for task_id in dict.fromkeys(task))]
    else:
        reads = [all_tasks.rung(rung) if rung else trained] if rung or split in (None, "train") else []
        reads += [all_tasks.split(split or "holdout")] if split != "train" else []
    source = source_options.open_source(model)
    selected_tasks = prompt_options.apply_to(
        TaskSet(member for read in reads for member in read[:limit]), model, all_tasks
    )
    with grader_options.open_grader(formula=formula, similarity=similarity) as grader:
        directory = output or build_default_directory(source, selected_tasks, grader, options)
        print_stderr(f"evaluating {model} on {len(selected_tasks)} tasks into {directory}")
        evaluation = evaluate(source, selected_tasks, directory, grader, options)
    if as_json:
        print_stdout(json.dumps({"folder": str(directory), **build_summary(evaluation)}))
    else:
        print_evaluation(evaluation)
    require_judged(directory, evaluation.grader_error_count)
