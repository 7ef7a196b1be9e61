"""Build the arguments and the dataset of a GRPO trainer."""

import math
from functools import partial
from typing import Any

from datasets import Dataset
from trl.trainer.grpo_config import GRPOConfig

from jacrl.evaluation.local import LocalSource
from jacrl.models.chat_template import count_answer_tokens, get_thinking_mode
from jacrl.models.generate import encode_prompt
from jacrl.reward import ExploitPenalty
from jacrl.runs.batches import count_grpo_groups, count_padded_groups, draw_order, pad_batches
from jacrl.tasks import TaskSet
from jacrl.tasks.token_limits import choose_token_limit
from jacrl.training.arguments import build_grpo_arguments, read_plain_fields
from jacrl.training.run import TrainingRun
from jacrl.training.screening import find_mixed_tasks
from jacrl.training.shared_prefix.trl_internals import IS_PADDING
from jacrl.training.vllm_server import prepare_server, use_api_key


def build_grpo_config(run: TrainingRun) -> GRPOConfig:
    """Return TRL's arguments for ``run``. With ``grpo.vllm_server``, also check that server."""
    arguments = build_grpo_arguments(run.config, run.job, run.distributed.world_size, _choose_token_limit(run))
    weights, is_penalty = arguments.reward_weights, [isinstance(reward, ExploitPenalty) for reward in run.reward_funcs]
    if weights and len(weights) == is_penalty.count(False):  # a penalty takes the weight of the reward that it corrects
        given_weights = iter(weights)
        arguments.reward_weights = [weights[0] if flag else next(given_weights) for flag in is_penalty]
    if run.config.grpo.vllm_server:
        use_api_key()
        run.distributed.run_on_main_and_broadcast(lambda: prepare_server(arguments, run.model))
    run.built_arguments = read_plain_fields(arguments)
    return arguments


def build_grpo_dataset(tasks: TaskSet, run: TrainingRun) -> Dataset:
    """Return a row of `TaskSet.to_dataset` for each group of the whole run, in training order."""
    tasks, settings = TaskSet(map(run.get_prompted_task, tasks)), run.config.grpo
    lengths = {f"the prompt of {task.id}": len(encode_prompt(run.tokenizer, task.messages)) for task in tasks}
    run.check_lengths(lengths, settings.max_prompt_length, "grpo.max_prompt_length", _choose_token_limit(run))
    if settings.mixed_only:
        identity = {"model": run.job.cell.model, "adapter": run.job.cell.get_start_digest()}
        source = LocalSource.from_model(run.model, run.tokenizer, identity, run.config.eval.batch_size)
        run.outcome["mixed_tasks"] = run.distributed.run_on_main_and_broadcast(
            partial(find_mixed_tasks, source, tasks, run)
        )
    allowed = {index for index, task in enumerate(tasks) if task.id in run.outcome.get("mixed_tasks", ())}
    group_count = count_grpo_groups(settings, run.job.steps)
    if settings.active_resample_rounds:  # the trainer draws replacements from the dataset, so it needs every task
        group_count = max(group_count, math.ceil(len(tasks) / settings.prompts_per_step) * settings.prompts_per_step)
    order = draw_order(len(tasks), group_count, run.seed, allowed)
    padded_size = count_padded_groups(settings, run.distributed.world_size)
    padded_order = pad_batches(order, settings.prompts_per_step, padded_size, -1)
    dataset = tasks.to_dataset().select([max(index, 0) for index in padded_order])
    if len(padded_order) > len(order):
        dataset = dataset.add_column(IS_PADDING, [index < 0 for index in padded_order])
    if len(tasks) == len(run.job.tasks):
        run.built_dataset = dataset
    return dataset


def get_trainer_options(run: TrainingRun) -> dict[str, Any]:
    """Return the arguments that `SharedPromptGRPOTrainer` has beyond TRL's."""
    settings = run.config.grpo
    return {
        "advantage": settings.advantage,
        "resample_rounds": settings.resample_rounds,
        "share_prompt": settings.share_prompt,
        "decode_batch_size": settings.decode_batch_size,
        "max_pass_tokens": 0 if settings.micro_batch_size else None,
    }


def _choose_token_limit(run: TrainingRun) -> int:
    return run.config.grpo.max_completion_length or choose_token_limit(
        run.job.tasks, partial(count_answer_tokens, run.tokenizer), bool(get_thinking_mode(run.tokenizer))
    )
