"""Translate a config into TRL's ``SFTConfig`` and ``GRPOConfig``. No model is needed."""

import dataclasses
import difflib
from typing import Any

import torch
from transformers import TrainingArguments
from transformers.integrations.integration_utils import get_reporting_integration_callbacks
from trl.trainer.grpo_config import GRPOConfig
from trl.trainer.sft_config import SFTConfig

from jacrl.config.schema import GRPO_MICRO_BATCH_SIZE, RunConfig
from jacrl.errors import JacrlError
from jacrl.models.hardware import resolve_dtype
from jacrl.runs.batches import BatchShape, compute_batch_shape, count_padded_groups, count_sft_rows_per_rank
from jacrl.runs.job import Job
from jacrl.tasks.token_limits import MIN_DEFAULT_LIMIT

CHECKPOINTING = (  # the trainer's field, which transformers 5.23 renamed
    "activation_checkpointing" if hasattr(TrainingArguments, "activation_checkpointing") else "gradient_checkpointing"
)


def build_sft_arguments(config: RunConfig, job: Job, world_size: int) -> SFTConfig:
    row_count = count_sft_rows_per_rank(config.sft, len(job.examples), world_size)
    return _build_arguments(
        SFTConfig,
        config,
        job,
        compute_batch_shape(row_count, config.sft.micro_batch_size),
        max_length=None,
        dataset_kwargs={"skip_prepare_dataset": True},
        train_sampling_strategy="sequential",
    )


def build_grpo_arguments(
    config: RunConfig, job: Job, world_size: int, token_limit: int = MIN_DEFAULT_LIMIT
) -> GRPOConfig:
    """Each batch of completions is whole groups, and is trained on for ``num_iterations`` steps."""
    settings = config.grpo
    completion_count = count_padded_groups(settings, world_size) * settings.num_generations
    server_fields = {
        "use_vllm": True,
        "vllm_mode": "server",
        "vllm_server_base_url": settings.vllm_server,
        # TRL's default multiplies the ratios of a whole sequence. With NF4 weights against the server's bf16, that
        # product shrinks most updates towards zero.
        "vllm_importance_sampling_mode": "token_truncate",
    }
    return _build_arguments(
        GRPOConfig,
        config,
        job,
        compute_batch_shape(completion_count // world_size, settings.micro_batch_size or GRPO_MICRO_BATCH_SIZE),
        shuffle_dataset=False,
        max_completion_length=token_limit,
        **settings.model_dump(include={"num_generations", "num_iterations", "temperature", "beta"}),
        **(server_fields if settings.vllm_server else {}),
    )


def read_plain_fields(arguments: TrainingArguments) -> dict[str, Any]:
    """Return the fields of ``arguments`` as JSON-ready values, without those that hold objects."""
    values = arguments.to_dict()
    return {name: value for name, value in values.items() if isinstance(value, str | int | float | list | None)}


def _build_arguments[A: TrainingArguments](
    config_class: type[A], config: RunConfig, job: Job, shape: BatchShape, **stage_fields: Any
) -> A:
    """Combine the fields of both stages, ``stage_fields`` and the user's ``trl`` section, which takes precedence."""
    stage = job.cell.stage
    settings = config.get_stage(stage)
    field_names = [field.name for field in dataclasses.fields(config_class) if field.init]
    for key in settings.trl.keys() - set(field_names):
        matches = difflib.get_close_matches(key, field_names, n=1)
        hint = f"did you mean {matches[0]}?" if matches else "see TRL's documentation"
        raise JacrlError(f"{stage}.trl.{key} is not a field of {config_class.__name__}; {hint}")
    has_gpu = torch.cuda.is_available()
    common_fields: dict[str, Any] = {
        "output_dir": str(job.cell.outputs.checkpoints),
        "run_name": job.cell.name,
        "seed": job.cell.seed or 0,
        "max_steps": job.steps,
        "per_device_train_batch_size": shape.micro_batch,
        "gradient_accumulation_steps": shape.accumulation,
        "learning_rate": settings.learning_rate,
        "lr_scheduler_type": "constant_with_warmup",  # the one schedule that does not depend on max_steps
        "warmup_steps": settings.warmup_steps,
        "router_aux_loss_coef": 0.0,  # it would move the adapter even under a constant reward
        CHECKPOINTING: config.activation_checkpointing,
        "bf16": resolve_dtype(config.dtype) == "bfloat16",
        "use_cpu": not has_gpu,
        "dataloader_pin_memory": has_gpu,
        "ddp_find_unused_parameters": False,
        "report_to": [name for name in config.report_to if name != "none"],
        "save_strategy": "no",  # see CheckpointCallback: the trainer would take save_steps from the resumed checkpoint
        "logging_steps": 1,
        "logging_nan_inf_filter": False,
        "disable_tqdm": True,
    }
    try:
        arguments = config_class(**(common_fields | stage_fields | settings.trl))
        for tracker_class in get_reporting_integration_callbacks(arguments.report_to):
            tracker_class()  # raises if its package is missing
    except (TypeError, ValueError, RuntimeError) as error:
        raise JacrlError(f"TRL refuses the {stage} settings: {error}") from error
    use_one_gpu(arguments)
    return arguments


def use_one_gpu(arguments: TrainingArguments) -> None:
    """Keep a single process from wrapping the model in ``DataParallel`` and multiplying its batch by the GPU count."""
    arguments._n_gpu = min(arguments.n_gpu, 1)
