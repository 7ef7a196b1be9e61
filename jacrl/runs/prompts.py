"""Apply a config's prompt settings to a plan's tasks, and check them against its token limits."""

from collections.abc import Sequence

from jacrl.errors import JacrlError
from jacrl.runs.job import Job
from jacrl.runs.plan import Plan
from jacrl.tasks import TaskSet
from jacrl.tasks.few_shot import apply_prompt
from jacrl.tasks.token_limits import TokenCounter, check_token_limit


def build_prompted_tasks(plan: Plan, jobs: Sequence[Job]) -> TaskSet:
    """Return the tasks of ``jobs`` with the system prompt, few-shot examples and library notes of the config."""
    prompt = plan.config.prompt
    tasks = apply_prompt(plan.select_used_tasks(jobs), prompt.system, prompt.examples, plan.example_tasks)
    if not plan.config.library:
        return tasks
    from jacrl.library import with_library

    return with_library(tasks)


def check_answer_limits(plan: Plan, job: Job, count_tokens: TokenCounter) -> None:
    """Raise if a token limit of the config would cut off the refbody of one of the job's tasks."""
    if not job.checks_token_limits:
        return
    if job.trained_with and job.cell.stage == "grpo" and (limit := plan.config.grpo.max_completion_length):
        check_token_limit(job.tasks, count_tokens, limit, "grpo.max_completion_length")
    if job.evaluated_with and (limit := plan.config.eval.max_new_tokens):
        check_token_limit(plan.select_eval_tasks(job), count_tokens, limit, "eval.max_new_tokens")


def check_length_limit(lengths: dict[str, int], limit: int, setting: str) -> None:
    """Raise if the largest of ``lengths``, which are token counts by description, exceeds ``limit``."""
    description, length = max(lengths.items(), key=lambda item: item[1])
    if length > limit:
        raise JacrlError(
            f"{description} has {length} tokens, over {setting} = {limit}; raise the setting, or drop the task"
        )
