"""Build what a recipe trains on from its command line: the config, tasks, examples, rewards and callbacks."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from jacrl.config.flags import load_config
from jacrl.config.schema import RunConfig, Stage
from jacrl.errors import JacrlError
from jacrl.harvest import load_harvest
from jacrl.io.imports import import_callable
from jacrl.io.log import configure_logging, get_logger
from jacrl.launch import is_main_process
from jacrl.reward import make_exploit_penalty, make_reward
from jacrl.runs.directory import Run
from jacrl.runs.inheritance import inherit_settings
from jacrl.tasks import Task, TaskSet, load_tasks
from jacrl.tasks.storage import locate_tasks

type RewardFunction = Callable[..., Any]
type Example = tuple[Task, str]
logger = get_logger(__name__)


def parse_config(argv: Sequence[str], stage: Stage | None = None) -> RunConfig:
    """Return the config of a command: its flags and files, over the record of its run, over the defaults.

    ``stage`` is ``None`` for the ladder. This also sends jacrl's log to the console.
    """
    requested, source = load_config(argv, stage)
    configure_logging(progress_to_stdout=not requested.as_json)
    config, inherited = inherit_settings(requested, Run.from_config(requested), stage)
    if is_main_process():
        logger.info("config %s: %s", source, config.model)
        if inherited:
            logger.info("continuing with the run's recorded settings: %s", ", ".join(inherited))
    config = _resolve_paths(config)
    return config.with_origin(config.origin._replace(parsed=config.model_dump(mode="json")))


def load_train_tasks(config: RunConfig) -> TaskSet:
    """Return the training tasks of ``config.rung``; with ``grpo.unseen``, those outside it."""
    tasks = load_tasks(config.tasks)
    rung_tasks = tasks.rung(config.rung)
    if not config.grpo.unseen:
        return rung_tasks
    if not (unseen_tasks := tasks.split("train")[len(rung_tasks) :]):
        raise JacrlError(f"grpo.unseen is set, but rung {config.rung} has every training task; give a smaller --rung")
    return unseen_tasks


def load_sft_examples(config: RunConfig, tasks: TaskSet) -> list[Example]:
    """Return the (task, answer) pairs for ``tasks``: their refbodies, and their answers in ``sft.harvest``."""
    return select_sft_examples(config, tasks, load_harvested_examples(config))


def load_harvested_examples(config: RunConfig) -> list[Example]:
    return load_harvest(config.sft.harvest, load_tasks(config.tasks)) if config.sft.harvest else []


def select_sft_examples(config: RunConfig, tasks: TaskSet, harvested: Sequence[Example]) -> list[Example]:
    refbodies = [(task, task.answer) for task in tasks if config.sft.gold]
    examples = list(dict.fromkeys([*refbodies, *(example for example in harvested if example[0].id in tasks)]))
    if not examples:
        raise JacrlError(
            f"{config.sft.harvest} has no answer for rung {len(tasks)}; use a larger rung, or turn sft.gold on"
        )
    return examples


def build_reward_funcs(config: RunConfig, tasks: TaskSet) -> list[RewardFunction]:
    """Return the grader's reward for ``tasks``, the functions in ``reward.extra``, and the exploit penalty."""
    options = config.reward.model_dump(exclude={"extra", "exploit_penalty"}) | config.grader.model_dump()
    reward = make_reward(tasks, **options)
    penalties = [make_exploit_penalty(reward)] if config.reward.exploit_penalty else []
    return [reward, *load_extra_rewards(config), *penalties]


def load_extra_rewards(config: RunConfig) -> list[Any]:
    """Return the TRL reward functions that ``reward.extra`` names."""
    return [import_callable(specifier, "reward.extra") for specifier in config.reward.extra]


def load_callbacks(config: RunConfig) -> list[Any]:
    """Return a new instance of each ``TrainerCallback`` class that ``callbacks`` names."""
    callbacks = []
    for specifier in config.callbacks:
        callback_class = import_callable(specifier, "callbacks")
        try:
            callbacks.append(callback_class())
        except TypeError as error:
            raise JacrlError(f"callbacks = {specifier!r}: cannot be created without arguments ({error})") from error
        if not hasattr(callbacks[-1], "on_step_end"):
            raise JacrlError(f"callbacks = {specifier!r}: not a subclass of transformers.TrainerCallback")
    return callbacks


def _resolve_paths(config: RunConfig) -> RunConfig:
    """Make directories absolute, so that the record is valid in any working directory."""

    def resolve(name: str | None) -> str | None:
        return str(path.resolve()) if name and (path := Path(name).expanduser()).is_dir() else name

    return config.model_copy(
        update={
            "model": resolve(config.model),
            "tuned_model": resolve(config.tuned_model),
            "more_models": {name: resolve(source) for name, source in config.more_models.items()},
            "tasks": resolve(config.tasks) if locate_tasks(config.tasks) == Path(config.tasks or "") else config.tasks,
            "sft": config.sft.model_copy(update={"harvest": resolve(config.sft.harvest)}),
        }
    ).with_origin(config.origin)
