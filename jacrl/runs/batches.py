"""Which examples each step sees, and how a step is cut into forward passes."""

import math
import random
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass
from itertools import batched

from jacrl.config.schema import GrpoSettings, SftSettings


@dataclass(frozen=True)
class BatchShape:
    """One rank's share of a step."""

    micro_batch: int
    accumulation: int


def draw_order(count: int, draws: int, seed: int, allowed: Collection[int] = ()) -> list[int]:
    """Return ``draws`` indices below ``count``, as successive shuffled epochs. ``allowed``, if given, filters them.

    The trainers read this stream in order, so a rung smaller than a batch still fills it, nothing is dropped at the
    end of an epoch, and a longer run begins with the batches of a shorter one.
    """
    rng = random.Random(seed)
    order: list[int] = []
    while len(order) < draws:
        order += [index for index in rng.sample(range(count), count) if not allowed or index in allowed]
    return order[:draws]


def count_distinct_by_step(draws: Sequence[Hashable], draws_per_batch: int, steps_per_batch: int = 1) -> list[int]:
    """Return, for each step, how many distinct values have been drawn up to it."""
    seen: set[Hashable] = set()
    counts: list[int] = []
    for batch in batched(draws, draws_per_batch):
        seen.update(batch)
        counts += [len(seen)] * steps_per_batch
    return counts


def pad_batches[T](items: list[T], batch_size: int, padded_size: int, padding: T) -> list[T]:
    """Return ``items`` with ``padding`` after each ``batch_size`` of them, up to ``padded_size``."""
    return [item for batch in batched(items, batch_size) for item in (*batch, *[padding] * (padded_size - len(batch)))]


def count_padded_groups(settings: GrpoSettings, world_size: int) -> int:
    """Return the fewest groups, at least ``prompts_per_step``, whose completions the ranks can share equally."""
    multiple = world_size // math.gcd(world_size, settings.num_generations)
    return multiple * math.ceil(settings.prompts_per_step / multiple)


def compute_batch_shape(rows: int, max_micro_batch: int) -> BatchShape:
    """Split ``rows`` into equal micro-batches of at most ``max_micro_batch``."""
    micro_batch = max(size for size in range(1, min(rows, max_micro_batch) + 1) if rows % size == 0)
    return BatchShape(micro_batch, rows // micro_batch)


def count_sft_rows_per_rank(settings: SftSettings, example_count: int, world_size: int) -> int:
    """Return each rank's share of a batch, padding included."""
    return math.ceil(min(settings.batch_size, example_count) / world_size)


def count_sft_steps(settings: SftSettings, example_count: int) -> int:
    epoch_steps = math.ceil(settings.epochs * example_count / min(settings.batch_size, example_count))
    return settings.max_steps or max(settings.min_steps, epoch_steps)


def count_grpo_steps(settings: GrpoSettings, task_count: int) -> int:
    def count_steps(group_count: float) -> int:
        return math.ceil(group_count / settings.prompts_per_step) * settings.num_iterations

    min_steps = math.ceil(settings.min_steps / settings.num_iterations) * settings.num_iterations
    steps = settings.max_steps or max(min_steps, count_steps(settings.epochs * task_count))
    return min(steps, count_steps(settings.max_epochs * task_count)) if settings.max_epochs else steps


def count_grpo_groups(settings: GrpoSettings, steps: int) -> int:
    return steps // settings.num_iterations * settings.prompts_per_step


def count_sampling_rounds(resample_rounds: int, task_count: int, prompts_per_step: int) -> int:
    """Return the most batches that a step samples. It draws no task again, so few tasks allow fewer."""
    return max(1, min(1 + resample_rounds, task_count // prompts_per_step))


def count_grpo_rollouts(settings: GrpoSettings, steps: int, task_count: int) -> tuple[int, int]:
    """Return the fewest and the most completions that training samples."""
    fewest = count_grpo_groups(settings, steps) * settings.num_generations
    return fewest, fewest * count_sampling_rounds(
        settings.active_resample_rounds, task_count, settings.prompts_per_step
    )
