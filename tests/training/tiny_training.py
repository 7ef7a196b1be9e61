"""Train a tiny model through `train_and_save`, without planning a run."""

from contextlib import contextmanager
from functools import cache

from jacrl.config.loader import merge_settings
from jacrl.config.schema import RunConfig
from jacrl.models import LoraSettings, fresh_adapter, load_base
from jacrl.runs.cell import Cell
from jacrl.runs.job import Job
from jacrl.tasks import TaskSet
from jacrl.training.distributed import DistributedContext
from jacrl.training.recipe import train_with_defaults
from jacrl.training.run import TrainingRun
from tests.ladder.tiny_runs import SETTINGS
from tests.tiny_models import get_tiny_checkpoint, tiny_tokenizer

load_cached_base = cache(load_base)


def get_cell(directory, stage="grpo"):
    return Cell(directory, "tiny", stage, 0, "all")


def build_run(directory, model, steps, tasks=(), examples=(), grader=None, **settings):
    """Return an SFT run if there are ``examples``, and otherwise a GRPO run on ``tasks``."""
    config = RunConfig.model_validate(merge_settings({**SETTINGS, "model": "tiny"}, settings))
    tasks = TaskSet(tasks or {task.id: task for task, _ in examples}.values())
    job = Job(get_cell(directory, "sft" if examples else "grpo"), tasks, steps, tuple(examples))
    return TrainingRun(config, job, model, tiny_tokenizer(), tasks, grader, DistributedContext())


def train_run(run, *reward_funcs):
    run.reward_funcs = reward_funcs
    train_with_defaults(run)
    return run.outcome


@contextmanager
def open_adapted_model(kind="dense", quantization="none", dtype="float32", targets="attention"):
    base = load_cached_base(get_tiny_checkpoint(kind), quantization, dtype)
    with fresh_adapter(base, LoraSettings(4, 8, targets)) as model:
        yield model
