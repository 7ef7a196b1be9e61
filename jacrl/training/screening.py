"""Find the tasks that give GRPO a gradient: those that its starting point sometimes passes and sometimes fails."""

from itertools import batched

from jacrl.errors import JacrlError
from jacrl.evaluation import EvalOptions, evaluate
from jacrl.evaluation.answers import group_by_task
from jacrl.evaluation.source import Source
from jacrl.io.log import get_logger
from jacrl.runs.batches import count_grpo_groups, draw_order
from jacrl.tasks import TaskSet
from jacrl.training.run import TrainingRun

_CHUNK_SIZE = 32
logger = get_logger(__name__)


def find_mixed_tasks(source: Source, tasks: TaskSet, run: TrainingRun) -> list[str]:
    """Return the ids of ``tasks`` with both outcomes in one group from ``source``. The samples are saved and reused.

    Tasks are screened in the order in which training draws them. Without resampling, only until it has enough.
    """
    settings, cell = run.config.grpo, run.job.cell
    options = EvalOptions(
        settings.max_completion_length,
        settings.num_generations,
        settings.temperature,
        top_p=1.0,
        seed=run.seed,
        greedy=False,
    )
    mixed_ids: list[str] = []
    screened_count = 0
    for number, indices in enumerate(batched(draw_order(len(tasks), len(tasks), run.seed), _CHUNK_SIZE)):
        chunk, directory = TaskSet(tasks[index] for index in indices), cell.outputs.screening / str(number)
        groups = group_by_task(evaluate(source, chunk, directory, run.grader, options, check_token_limit=False).answers)
        mixed_ids += [task.id for task in chunk if len({a.grade.passed for a in groups[task.id] if a.is_judged}) == 2]
        screened_count += len(chunk)
        if not settings.active_resample_rounds and len(mixed_ids) >= count_grpo_groups(settings, run.job.steps):
            break
    if not mixed_ids:
        raise JacrlError(
            f"{cell.name}: none of its {len(tasks)} tasks had both a pass and a failure in {settings.num_generations} "
            "samples; turn grpo.mixed_only off, or use a larger rung"
        )
    logger.info("  %d of the %d tasks screened have mixed outcomes", len(mixed_ids), screened_count)
    return mixed_ids
