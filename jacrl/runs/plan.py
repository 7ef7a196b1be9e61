"""Turn a config into the jobs that it requests. Nothing here loads a model or writes a file."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from jacrl.config.schema import FRESH, Condition, RunConfig, Stage
from jacrl.errors import JacrlError
from jacrl.evaluation.grades import parse_reward
from jacrl.evaluation.storage import read_status
from jacrl.io.imports import describe_callable
from jacrl.models.provenance import read_provenance
from jacrl.runs import inputs, settings
from jacrl.runs.batches import count_grpo_steps, count_sft_steps
from jacrl.runs.cell import Cell
from jacrl.runs.directory import Run, sort_cells
from jacrl.runs.inheritance import gives_length
from jacrl.runs.inputs import Example, RewardFunction
from jacrl.runs.job import Job
from jacrl.tasks import TaskSet, load_tasks


@dataclass(frozen=True)
class Plan:
    """The jobs of one command, in execution order."""

    config: RunConfig
    run: Run
    jobs: tuple[Job, ...]
    reward_funcs: Sequence[RewardFunction]
    all_tasks: TaskSet
    example_tasks: TaskSet
    """The training tasks that few-shot examples are taken from."""
    held_out_tasks: TaskSet
    """The dev or holdout tasks to evaluate on."""
    dev_tasks: TaskSet
    """The tasks to evaluate on during training."""
    models: dict[str, str]
    skipped_models: tuple[str, ...]
    notices: tuple[str, ...]
    rescored_reward: tuple[str, str] | None
    """The formula and similarity of the run's evals, if `jacrl rescore` has changed them."""

    def find_sft_job(self, job: Job) -> Job | None:
        """Return the job that trains the adapter which ``job`` continues."""
        return next((other for other in self.jobs if other.cell == job.cell.sft_cell), None)

    def select_eval_tasks(self, job: Job) -> TaskSet:
        return TaskSet([*job.seen_tasks[: job.cell.size][: self.config.eval.memorize_limit], *self.held_out_tasks])

    def select_used_tasks(self, jobs: Sequence[Job]) -> TaskSet:
        """Return every task that ``jobs`` train or evaluate on."""
        dev_tasks = self.dev_tasks if any(job.trained_with for job in jobs) else ()
        return TaskSet(
            dict.fromkeys([*max((job.seen_tasks for job in jobs), key=len), *dev_tasks, *self.held_out_tasks])
        )


def plan_recipe(
    config: RunConfig,
    stage: Stage,
    train_tasks: TaskSet,
    reward_funcs: Sequence[RewardFunction] = (),
    examples: Sequence[Example] | None = None,
) -> Plan:
    """Plan one stage on ``train_tasks``, for each model and seed."""
    rung_tasks, is_unseen = train_tasks, stage == "grpo" and config.grpo.unseen
    if is_unseen:
        rung_tasks = load_tasks(config.tasks).rung(config.rung)
        if seen := [task.id for task in train_tasks if task.id in rung_tasks]:
            raise JacrlError(f"grpo.unseen is set, but the training task {seen[0]} is in rung {config.rung}")
        train_tasks = TaskSet([*rung_tasks, *train_tasks])
    planner = Planner(config, config.models or [FRESH], config.evaluate, train_tasks)
    if stage == "sft" and planner.sft_run:
        raise JacrlError(f"{planner.run.path} takes its SFT cells from {planner.sft_run.path}; train SFT there")
    cells = [
        planner.build_cell(model, "sft", seed, config.rung, len(rung_tasks))
        for model in planner.models
        for seed in config.seeds
    ]
    if stage == "grpo":
        cells = [replace(cell, condition=planner.choose_grpo_condition(cell)) for cell in cells]
    return planner.build_plan(cells, reward_funcs, examples)


class Planner:
    """Validates a config's tasks, models and output directory, and builds the jobs of given cells.

    ``train_tasks`` replaces the config's training tasks, unless it is one of their rungs.
    """

    def __init__(
        self, config: RunConfig, model_names: Sequence[str], evaluate: bool, train_tasks: TaskSet | None = None
    ) -> None:
        self.config, self.evaluate = config, evaluate
        self.run = Run.from_config(config)
        self.sft_run = self.run.find_sft_run()
        self._configured_tasks = load_tasks(config.tasks)
        self.tasks = _replace_train_tasks(self._configured_tasks, train_tasks)
        self.train_tasks = self.tasks.split("train")
        self._train_task_count = len(train_tasks or self.train_tasks)
        if not self.train_tasks:
            raise JacrlError(f"{config.tasks}: no training tasks; build the task directory with more drivers")
        self.held_out_tasks = self.tasks.split(config.eval.split)[: config.eval.limit if evaluate else 0]
        if evaluate and not self.held_out_tasks:
            raise JacrlError(f"{config.tasks}: no {config.eval.split} tasks to evaluate on; choose another eval.split")
        self.models = {name: source for name in model_names if (source := config.named_models[name])}
        self._skipped_models = tuple(name for name in model_names if name not in self.models)
        if not self.models:
            raise JacrlError(f"the model {self._skipped_models[0]} was requested, but not supplied; set tuned_model")
        for source in self.models.values():
            read_provenance(source).select_trained(self.tasks, source)
        self._check_output_directory()
        self.notices = [
            f"skipping the model {name}: none was supplied (--tuned_model PATH)" for name in self._skipped_models
        ]

    def build_cell(self, model: str, condition: Condition, seed: int, rung: str, size: int) -> Cell:
        return Cell(self.run.path, model, condition, seed, rung, size, self.sft_run.path if self.sft_run else None)

    def choose_grpo_condition(self, cell: Cell) -> Condition:
        """Return whether GRPO on the rung of ``cell`` continues its SFT adapter or starts from the base."""
        settings = self.config.grpo
        if settings.start == "base":
            return "grpo"
        if settings.start == "auto" and not (settings.unseen or self.sft_run or cell.read_record()):
            others = [cell.name for cell in self.run.cells() if cell.condition == "sft" and cell.get_adapter_digest()]
            hint = f" (it has {', '.join(others)}; choose with --rung)" if others else ""
            self.notices.append(f"{self.run.path} has no SFT adapter for rung {cell.rung}{hint}")
            return "grpo"
        condition: Condition = "sft_grpo_unseen" if settings.unseen else "sft_grpo"
        require_sft_adapter(replace(cell, condition=condition))
        return condition

    def build_plan(
        self,
        cells: Sequence[Cell],
        reward_funcs: Sequence[RewardFunction],
        examples: Sequence[Example] | None = None,
        largest_rung: int = 0,
    ) -> Plan:
        """Return the plan for ``cells``. A base cell is evaluated on at least ``largest_rung`` training tasks."""
        config, example_tasks = self.config, self._configured_tasks.split("train")
        model_settings = {
            name: settings.collect_model_settings(config, name, source, example_tasks)
            for name, source in self.models.items()
        }
        grpo_settings = settings.collect_grpo_settings(config, reward_funcs)
        eval_settings = settings.collect_eval_settings(config, self.held_out_tasks)
        callbacks = [describe_callable(type(callback)) for callback in inputs.load_callbacks(config)]
        records = [record for cell, record in self.run.read_records().items() if cell.has_results()]
        checks_token_limits = all(record.checks_token_limits for record in records)
        jobs = []
        for cell in sort_cells(cells, self.models):
            if cell.condition == "base":
                job = Job(cell, self.train_tasks[: self._count_base_tasks(cell, largest_rung)])
            else:
                job = (
                    self._build_sft_job(cell, examples)
                    if cell.stage == "sft"
                    else self._build_grpo_job(cell, grpo_settings)
                )
                own = {
                    settings.TRAIN_TASKS: settings.describe_tasks(job.seen_tasks),
                    f"{cell.stage}.callbacks": callbacks,
                }
                job = replace(job, trained_with=model_settings[cell.model] | job.trained_with | own)
                if cell.has_weights() and not gives_length(config, cell.stage) and (record := cell.read_record()):
                    job = replace(job, steps=record.steps)
            evaluated_with = model_settings[cell.model] | eval_settings if self.evaluate else {}
            jobs.append(replace(job, evaluated_with=evaluated_with, checks_token_limits=checks_token_limits))
        return Plan(
            config=config,
            run=self.run,
            jobs=tuple(jobs),
            reward_funcs=reward_funcs,
            all_tasks=self.tasks,
            example_tasks=example_tasks,
            held_out_tasks=self.held_out_tasks,
            dev_tasks=self.tasks.split("dev")[: config.dev.limit if config.dev.steps else 0],
            models=self.models,
            skipped_models=self._skipped_models,
            notices=tuple(self.notices),
            rescored_reward=self._read_rescored_reward(),
        )

    @cached_property
    def _harvested(self) -> list[Example]:
        return inputs.load_harvested_examples(self.config)

    def _build_sft_job(self, cell: Cell, examples: Sequence[Example] | None) -> Job:
        tasks = self.train_tasks[: cell.size]
        default_examples = inputs.select_sft_examples(self.config, tasks, self._harvested)
        examples = default_examples if examples is None else list(examples)
        if not examples:
            raise JacrlError("the list of SFT examples is empty")
        for task, _ in examples:
            if task not in tasks:
                raise JacrlError(f"an SFT example is for {task.id}, which is not one of the training tasks")
        edited = {"sft.examples": None if examples == default_examples else settings.describe_examples(examples)}
        trained_with = settings.collect_sft_settings(self.config, self._harvested) | edited
        return Job(cell, tasks, count_sft_steps(self.config.sft, len(examples)), tuple(examples), trained_with)

    def _build_grpo_job(self, cell: Cell, trained_with: settings.Settings) -> Job:
        tasks = self.train_tasks[: cell.size]
        sft_tasks, tasks = (
            (tasks, self.train_tasks[cell.size : self._train_task_count]) if cell.is_unseen else (tasks[:0], tasks)
        )
        steps = count_grpo_steps(self.config.grpo, len(tasks))
        return Job(cell, tasks, steps, trained_with=trained_with, sft_tasks=sft_tasks)

    def _count_base_tasks(self, base: Cell, largest_rung: int) -> int:
        """The base is evaluated on the training tasks of every rung that it may be compared with."""
        record = base.read_record()
        sizes = [cell.size or 0 for cell in self.run.cells() if cell.model == base.model]
        return max(largest_rung, *sizes, len(record.train_tasks) if record else 0)

    def _read_rescored_reward(self) -> tuple[str, str] | None:
        for cell, record in self.run.read_records().items():
            recorded = tuple(record.evaluated_with.get(f"reward.{name}") for name in ("formula", "similarity"))
            for reward in map(parse_reward, read_status(cell.eval_dir).stamps):
                if all(recorded) and reward != recorded:
                    return reward
        return None

    def _check_output_directory(self) -> None:
        path = self.run.path
        if path.is_file():
            raise JacrlError(f"{path}: a file, not a run directory; choose another output_dir")
        for name in (*self.models, "report"):
            if (path / name).exists() and not self.run.exists():
                raise JacrlError(f"{path}: has a {name}/ of its own, but no run.json; choose another output_dir")


def require_sft_adapter(cell: Cell) -> None:
    """Raise if ``cell`` continues an SFT cell that has not finished training."""
    if cell.sft_cell and not cell.sft_cell.get_adapter_digest():
        alternative = "" if cell.is_unseen or cell.sft_run_path else ", or use --start base"
        raise JacrlError(f"{cell.sft_cell.path}: no finished SFT adapter; finish the SFT recipe{alternative}")


def _replace_train_tasks(tasks: TaskSet, train_tasks: TaskSet | None) -> TaskSet:
    if train_tasks is None or (train_tasks and list(train_tasks) == list(tasks.split("train")[: len(train_tasks)])):
        return tasks
    train_tasks.require_trainable()
    if edited := [task.id for task in train_tasks if task != task.reset_prompt()]:
        raise JacrlError(
            f"{edited[0]} has a prompt of its own, which eval would not use; "
            "set prompt.system, prompt.examples or library"
        )
    held_out = TaskSet(task for task in tasks if task.split != "train")
    held_out_clusters = {task.cluster for task in held_out}
    for task in train_tasks:
        if task.id in held_out or task.cluster in held_out_clusters:
            raise JacrlError(
                f"{task.id} or its source program is held out in the config's tasks, and must not be trained on"
            )
    return TaskSet([*train_tasks, *held_out])
