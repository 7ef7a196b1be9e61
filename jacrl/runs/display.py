"""Describe a plan's cells on the console."""

from typing import Any

from jacrl.config.schema import RunConfig
from jacrl.evaluation import Evaluation
from jacrl.io.console import format_count, print_stdout, print_table
from jacrl.io.log import get_logger
from jacrl.runs.batches import count_grpo_groups, count_grpo_rollouts, count_sampling_rounds
from jacrl.runs.cell import Cell
from jacrl.runs.job import Job
from jacrl.runs.plan import Plan

logger = get_logger(__name__)


def format_training_line(job: Job, config: RunConfig) -> str:
    """Return what ``job`` trains on, and from which weights."""
    sft_cell = job.cell.sft_cell
    origin = f"the SFT adapter {sft_cell.adapter_dir}" if sft_cell else "the base model"
    if job.cell.stage == "sft":
        size, noun, draw_count = len(job.examples), "example", job.steps * config.sft.batch_size
    else:
        size, noun, draw_count = len(job.tasks), "task", count_grpo_groups(config.grpo, job.steps)
        draw_count *= count_sampling_rounds(config.grpo.active_resample_rounds, size, config.grpo.prompts_per_step)
    bound = "at most " * (job.cell.stage == "grpo" and config.grpo.active_resample_rounds > 0)
    data = f"{bound}{draw_count} of " * (draw_count < size) + format_count(size, noun)
    return f"{job.cell.name}: {job.cell.stage.upper()} from {origin}, {format_count(job.steps, 'step')} on {data}"


def format_outcome_line(cell: Cell, outcome: dict[str, Any]) -> str:
    if outcome.get("all_zero_variance"):
        summary = "every group had zero reward variance, so GRPO had no gradient"
    elif "zero_variance_share" in outcome:
        summary = "{zero_variance_share:.0%} of groups had zero variance, {inverted_share:.0%} inverted".format(
            **outcome
        )
    else:
        summary = f"final loss {outcome['final_loss']:.3f}"
    return f"  {summary}; adapter in {cell.adapter_dir}"


def format_eval_line(evaluation: Evaluation) -> str:
    return "  " + ", ".join(
        f"{read} {metrics.passed}/{metrics.tasks} passed ({metrics.truncated} truncated)"
        for read, metrics in evaluation.summary().items()
    )


def build_cell_rows(plan: Plan) -> list[dict[str, Any]]:
    """Return each job's cell as JSON-ready data: its state, and the work that ``plan`` has left there."""
    rows = []
    for job in plan.jobs:
        sft_job, record = plan.find_sft_job(job), job.cell.read_record()
        restarts = sft_job is not None and sft_job.needs_training()
        work = [f"train from step {0 if restarts else job.count_saved_steps()}"] * (restarts or job.needs_training())
        work += ["eval"] if job.evaluated_with and (restarts or job.needs_eval()) else []
        is_grpo = bool(job.trained_with) and job.cell.stage == "grpo"
        rollouts = count_grpo_rollouts(plan.config.grpo, job.steps, len(job.tasks)) if is_grpo else (0, 0)
        rows.append(
            {
                "cell": job.cell.name,
                "tasks": len(job.tasks),
                "steps": job.steps,
                "rollouts": rollouts[0],
                "max_rollouts": rollouts[1],
                "state": job.cell.state(),
                "left": work,
                "path": str(job.cell.path),
                "outcome": record.outcome if record else {},
                "error": record.error if record else "",
            }
        )
    return rows


def print_cells(plan: Plan) -> None:
    rows = build_cell_rows(plan)
    print_table(
        ["cell", "tasks", "steps", "rollouts", "state", "left"],
        [
            [row["cell"], row["tasks"], row["steps"] or "", _format_rollouts(row), row["state"], ", ".join(row["left"])]
            for row in rows
        ],
    )
    print_stdout(
        f"{sum(bool(row['left']) for row in rows)} of {format_count(len(rows), 'cell')} left in {plan.run.path}"
    )


def _format_rollouts(row: dict[str, Any]) -> str:
    return " to ".join(map(str, dict.fromkeys((row["rollouts"], row["max_rollouts"])))) if row["rollouts"] else ""


def log_summary(plan: Plan, had_jobs: bool) -> None:
    """Log which cells of the run are running or stale."""
    if not had_jobs:
        for job in plan.jobs if len(plan.jobs) == 1 else ():
            logger.info(format_training_line(job, plan.config) if job.trained_with else job.cell.name)
        logger.info("nothing to do: every requested cell is finished in %s", plan.run.path)
    states = {cell.name: cell.state() for cell in plan.run.cells()}
    for state, label in (("running", "in another process"), ("stale", "out of date, since SFT was trained further")):
        if names := [name for name in states if states[name] == state]:
            logger.info("%s: %s", label, ", ".join(names))
