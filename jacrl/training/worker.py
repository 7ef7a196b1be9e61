"""Load a plan's models, attach each job's adapter and evaluate it. Importing this module imports torch and TRL."""

import gc
import os
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, nullcontext
from functools import partial
from typing import Any

import huggingface_hub.constants

from jacrl.config.schema import RunConfig
from jacrl.errors import JacrlError
from jacrl.evaluation import EvalOptions, evaluate
from jacrl.evaluation.evaluator import require_judged
from jacrl.evaluation.local import LocalSource, get_hub_revision
from jacrl.grading.grader import Grader
from jacrl.grading.validation import check_answer_forms
from jacrl.harvest import require_passing
from jacrl.io.log import get_logger
from jacrl.launch import is_main_process
from jacrl.models import fresh_adapter, get_quantization, load_base, load_tokenizer, saved_adapter
from jacrl.models.chat_template import count_answer_tokens
from jacrl.models.hardware import get_gpu_memory_gib, resolve_dtype
from jacrl.models.resolution import resolve_adapter_chain
from jacrl.reward import Reward
from jacrl.runs import display
from jacrl.runs.cell import Cell
from jacrl.runs.job import Job
from jacrl.runs.plan import Plan
from jacrl.runs.prompts import build_prompted_tasks, check_answer_limits
from jacrl.runs.settings import Settings, collect_versions, compute_digest
from jacrl.sandbox.policy import Limits
from jacrl.tasks import TaskSet
from jacrl.training.arguments import build_grpo_arguments, build_sft_arguments
from jacrl.training.distributed import DistributedContext
from jacrl.training.preflight import check_gpu
from jacrl.training.run import TrainingRun

logger = get_logger(__name__)


@contextmanager
def open_worker(plan: Plan, jobs: Sequence[Job]) -> Iterator["Worker"]:
    """Check the GPU, the grader and TRL's arguments for the unfinished ``jobs``, and register the plan's cells."""
    config = plan.config
    if "HF_HUB_DISABLE_TELEMETRY" not in os.environ:  # or each TRL trainer reports itself to the hub
        huggingface_hub.constants.HF_HUB_DISABLE_TELEMETRY = True
    if get_gpu_memory_gib() is not None:
        details = ", ".join(f"{key}: {value}" for key, value in check_gpu(config, plan.models.values()).items())
        if is_main_process():
            logger.info("a tiny training step works on the GPU (%s)", details)
    with ExitStack() as stack:
        rewards = [
            stack.enter_context(closing(function)) for function in plan.reward_funcs if isinstance(function, Reward)
        ]
        grader = stack.enter_context(closing(_choose_eval_grader(plan, rewards)))
        distributed = stack.enter_context(closing(DistributedContext()))
        check_trainer_arguments(config, [job for job in jobs if job.trained_with], distributed.world_size)
        tasks = build_prompted_tasks(plan, plan.jobs)
        if is_main_process():
            used_tasks = plan.select_used_tasks(jobs)
            check_answer_forms(grader, used_tasks)
            logger.info("every refbody in use (%d) passes in each answer form", len(used_tasks))
            if config.sft.harvest:
                examples = (example for job in jobs if job.needs_training() for example in job.examples)
                require_passing(examples, grader, config.sft.harvest)
            plan.run.register([job.cell for job in plan.jobs], plan.models, plan.skipped_models)
        yield Worker(plan, tasks, grader, distributed)


def check_trainer_arguments(config: RunConfig, jobs: Sequence[Job], world_size: int) -> None:
    """Raise if TRL refuses the arguments of a stage. This takes no model, which would need minutes to load."""
    for stage, job in {job.cell.stage: job for job in jobs}.items():
        (build_sft_arguments if stage == "sft" else build_grpo_arguments)(config, job, world_size)


def _choose_eval_grader(plan: Plan, rewards: Sequence[Reward]) -> Grader:
    """Return a grader for the graded score: a reward's own if it is equivalent, so that their workers are shared."""
    formula, similarity = plan.rescored_reward or (plan.config.reward.eval_formula, plan.config.reward.similarity)
    for grader in (reward.grader for reward in rewards):
        if (grader.formula, grader.similarity, grader.limits, grader.jac) == (
            formula,
            similarity,
            Limits(),
            plan.config.grader.jac,
        ):
            return grader
    return Grader(formula=formula, similarity=similarity, **plan.config.grader.model_dump())


class Worker:
    """Holds one base model at a time. Each job attaches an adapter to it, and removes it again."""

    def __init__(self, plan: Plan, tasks: TaskSet, grader: Grader, distributed: DistributedContext) -> None:
        self.plan, self.distributed = plan, distributed
        self._config, self._tasks, self._grader = plan.config, tasks, grader
        self._base: Any = None
        self._tokenizer: Any = None

    def load_model(self, name: str) -> Settings:
        """Replace the loaded model with the plan's model ``name``, and return the settings that are known only now."""
        self._base = None
        gc.collect()  # trainers hold the previous model in reference cycles
        config, source = self._config, self.plan.models[name]
        self._tokenizer = load_tokenizer(source, config.thinking)
        for job in self.plan.jobs:
            if job.cell.model == name and job.is_unfinished():
                check_answer_limits(self.plan, job, partial(count_answer_tokens, self._tokenizer))
        self._base = load_base(source, config.quantization, resolve_dtype(config.dtype))
        return collect_versions() | {
            "device": f"{self._base.device.type}, {self._base.dtype}",
            f"models.{name}.quantization": get_quantization(self._base),
            f"versions.models.{name}": get_hub_revision(resolve_adapter_chain(source)[0]),
            **{f"library.{task.id}": compute_digest(task.notes) for task in self._tasks if config.library},
        }

    @contextmanager
    def open_run(self, job: Job) -> Iterator[TrainingRun]:
        """Yield the training of ``job``, whose cell the caller has claimed, with its adapter on the loaded model."""
        gc.collect()  # frees the previous job's trainer and optimizer
        cell, run = job.cell, None
        if is_main_process():
            logger.info(display.format_training_line(job, self._config))
        try:
            with cell.record_attempt() if is_main_process() else nullcontext(), self._attach_adapter(cell) as model:
                run = TrainingRun(
                    self._config,
                    job,
                    model,
                    self._tokenizer,
                    self._tasks,
                    self._grader,
                    self.distributed,
                    self.plan.reward_funcs,
                    TaskSet(self._tasks[task.id] for task in self.plan.dev_tasks),
                )
                yield run
                if self.distributed.run_on_main_and_broadcast(job.needs_training):
                    raise JacrlError(f"{cell.name}: the recipe did not pass its trainer to train_and_save")
        finally:
            if is_main_process() and not (run and run.has_started):
                cell.restore_superseded()
            if run:
                del run.model  # a recipe's loop variable would keep the base in memory beside the next one

    def _attach_adapter(self, cell: Cell) -> AbstractContextManager[Any]:
        run_on_main = self.distributed.run_on_main_and_broadcast
        if checkpoint := run_on_main(cell.outputs.find_latest):
            run_on_main(checkpoint.verify)
        if cell.sft_cell:
            return saved_adapter(self._base, run_on_main(cell.sft_cell.verify_adapter), trainable=True)
        return fresh_adapter(
            self._base, self._config.lora, cell.seed or 0, like=checkpoint.path if checkpoint else None
        )

    def evaluate(self, job: Job) -> None:
        """Evaluate the job's saved adapter if that is requested and unfinished. Only rank 0 calls this."""
        if not job.needs_eval():
            return
        cell, settings = job.cell, self._config.eval
        tasks = TaskSet(self._tasks[task.id] for task in self.plan.select_eval_tasks(job))
        options = EvalOptions(settings.max_new_tokens, settings.samples, settings.temperature)
        logger.info("%s: evaluating %d tasks", cell.name, len(tasks))
        gc.collect()
        with cell.record_attempt():
            adapter: AbstractContextManager[Any] = (
                nullcontext(self._base)
                if cell.condition == "base"
                else saved_adapter(self._base, cell.verify_adapter())
            )
            with adapter as model:
                identity = {"model": cell.model, "adapter": cell.get_adapter_digest()}
                source = LocalSource.from_model(model, self._tokenizer, identity, settings.batch_size)
                evaluation = evaluate(source, tasks, cell.eval_dir, self._grader, options, check_token_limit=False)
            logger.info(display.format_eval_line(evaluation))
            require_judged(cell.eval_dir, evaluation.grader_error_count)
