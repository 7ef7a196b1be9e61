"""Find the bad settings that a real run would meet only after it has started. No weights are read, and no torch."""

import functools
from collections.abc import Callable, Sequence
from pathlib import Path

from jacrl.errors import JacrlError
from jacrl.grading.grader import Grader
from jacrl.harvest import require_passing
from jacrl.io.log import get_logger
from jacrl.models.memory_estimate import TARGET_MODEL, supports_nf4
from jacrl.models.resolution import read_model_config, resolve_adapter_chain
from jacrl.runs.job import Job
from jacrl.runs.plan import Plan
from jacrl.runs.prompts import build_prompted_tasks, check_answer_limits, check_length_limit
from jacrl.tasks import TaskSet

logger = get_logger(__name__)


def check_without_model(plan: Plan, jobs: Sequence[Job]) -> None:
    """Raise for a model, length limit, harvest or Jac executable that the unfinished ``jobs`` cannot run with."""
    if not jobs:
        return
    config, tasks = plan.config, build_prompted_tasks(plan, jobs)
    if config.grader.jac or config.sft.harvest:
        with Grader(**config.grader.model_dump()) as grader:
            grader.toolchain(tasks[0].track)
            if config.sft.harvest:
                require_passing((example for job in jobs for example in job.examples), grader, config.sft.harvest)
    for name, source in plan.models.items():
        base, _ = resolve_adapter_chain(source)
        try:
            model_config = read_model_config(base)
        except JacrlError as error:
            if base != TARGET_MODEL:  # its name is known to be right, and planning for it must work offline
                raise
            logger.warning("the length limits were not checked: %s", error)
            continue
        if config.quantization == "nf4" and not supports_nf4(model_config):
            raise JacrlError(
                f"{source}: quantization = nf4 is not supported for {model_config.get('model_type')}; use none"
            )
        if count_tokens := _load_token_counter(base):
            for job in jobs:
                if job.cell.model == name:
                    _check_lengths(plan, job, tasks, count_tokens)


def _load_token_counter(base: str) -> Callable[[str], int] | None:
    """Return a function that counts a text's tokens and one stop token, or ``None`` without a ``tokenizer.json``."""
    from huggingface_hub import hf_hub_download
    from tokenizers import Tokenizer

    try:
        path = Path(base, "tokenizer.json") if Path(base).is_dir() else Path(hf_hub_download(base, "tokenizer.json"))
        tokenizer = Tokenizer.from_str(path.read_text(encoding="utf-8"))
    except Exception as error:  # tokenizers raises a plain Exception
        logger.warning("the length limits were not checked: %s has no readable tokenizer.json (%s)", base, error)
        return None
    return functools.cache(lambda text: len(tokenizer.encode(text, add_special_tokens=False)) + 1)


def _check_lengths(plan: Plan, job: Job, tasks: TaskSet, count_tokens: Callable[[str], int]) -> None:
    """The chat template's few tokens are not counted, so a real run can still refuse a prompt just below the limit."""
    check_answer_limits(plan, job, count_tokens)
    if not job.trained_with:
        return
    prompts = {task.id: sum(count_tokens(turn["content"]) for turn in tasks[task.id].messages) for task in job.tasks}
    if job.cell.stage == "sft":
        lengths = {
            f"the example for {task.id}": prompts[task.id] + count_tokens(answer) for task, answer in job.examples
        }
        check_length_limit(lengths, plan.config.sft.max_length, "sft.max_length")
    else:
        lengths = {f"the prompt of {task_id}": length for task_id, length in prompts.items()}
        check_length_limit(lengths, plan.config.grpo.max_prompt_length, "grpo.max_prompt_length")
