"""The entry point of a single recipe. Torch is imported only if there is something to train or to validate."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from jacrl.config.schema import RunConfig, Stage
from jacrl.launch import is_main_process
from jacrl.runs import display
from jacrl.runs.execution import claim_job, manage_output, start_plan
from jacrl.runs.inputs import Example, RewardFunction, load_callbacks
from jacrl.runs.job import Job
from jacrl.runs.plan import Plan, plan_recipe
from jacrl.tasks import TaskSet

if TYPE_CHECKING:
    from jacrl.training.run import TrainingRun
    from jacrl.training.worker import Worker


def open_training_runs(
    config: RunConfig,
    stage: Stage,
    train_tasks: TaskSet,
    reward_funcs: Sequence[RewardFunction] = (),
    examples: Sequence[Example] | None = None,
) -> Iterator["TrainingRun"]:
    """Yield a `TrainingRun` for each model and seed whose training is unfinished; with ``dry_run``, none.

    The loop's body builds a trainer and passes it to `train_and_save`. Meanwhile the cell is locked, and afterwards it
    is evaluated if ``config.evaluate``. ``train_tasks``, GRPO's ``reward_funcs`` and SFT's ``examples`` are recorded
    with the config, and a run that was begun with others is refused.
    """
    plan = plan_recipe(config, stage, train_tasks, reward_funcs, examples)
    with manage_output(plan):
        if jobs := start_training_plan(plan):
            from jacrl.training.worker import open_worker

            with open_worker(plan, jobs) as worker:
                for model in plan.models:
                    yield from _open_model_runs(worker, model)
        if is_main_process() and not config.dry_run:
            display.log_summary(plan, had_jobs=bool(jobs))


def start_training_plan(plan: Plan) -> list[Job]:
    """Like `start_plan`, but a dry run also has TRL check the settings that only TRL knows."""
    config = plan.config
    if config.dry_run and (config.sft.trl or config.grpo.trl or config.report_to != ("none",)):
        from jacrl.training.worker import check_trainer_arguments

        check_trainer_arguments(config, [job for job in plan.jobs if job.needs_training()], world_size=1)
    return start_plan(plan)


def train_with_defaults(run: "TrainingRun") -> None:
    """Train ``run`` with the trainer that the unedited recipe of its stage builds."""
    from jacrl.training import grpo, sft
    from jacrl.training.grpo_trainer import SharedPromptGRPOTrainer
    from jacrl.training.loop import train_and_save

    common: dict[str, Any] = {"processing_class": run.tokenizer, "callbacks": load_callbacks(run.config)}
    if run.job.cell.stage == "sft":
        arguments, dataset = sft.build_sft_config(run), sft.build_sft_dataset(run.job.examples, run)
        train_and_save(sft.AnswerSFTTrainer(run.model, args=arguments, train_dataset=dataset, **common), run)
    else:
        trainer = SharedPromptGRPOTrainer(
            run.model,
            reward_funcs=list(run.reward_funcs),
            args=grpo.build_grpo_config(run),
            train_dataset=grpo.build_grpo_dataset(run.job.tasks, run),
            **common,
            **grpo.get_trainer_options(run),
        )
        train_and_save(trainer, run)


def _open_model_runs(worker: "Worker", model: str) -> Iterator["TrainingRun"]:
    run_on_main, locks = worker.distributed.run_on_main_and_broadcast, []
    jobs = [job for job in worker.plan.jobs if job.cell.model == model and run_on_main(job.is_unfinished)]
    runtime_settings = worker.load_model(model) if jobs else {}

    def try_claim(job: Job) -> bool:
        if lock := claim_job(worker.plan, job, runtime_settings):
            locks.append(lock)
        return lock is not None

    for job in jobs:
        if not run_on_main(partial(try_claim, job)):
            continue
        try:
            if run_on_main(job.needs_training):
                with worker.open_run(job) as run:
                    yield run
            run_on_main(partial(worker.evaluate, job))
        finally:
            while locks:
                locks.pop().release()
