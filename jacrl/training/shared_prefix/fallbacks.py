"""Decide which shared-prefix optimizations a GRPO trainer's model and settings allow."""

from torch import nn

from jacrl.models.attention import get_unsupported_reason
from jacrl.training.shared_prefix.trl_internals import HookedGRPOTrainer

# In these losses, a row's term does not depend on the other rows of its micro-batch.
_ROW_INDEPENDENT_LOSSES = ("cispo", "dapo", "dr_grpo", "grpo", "luspo", "sapo", "vespo")


def find_fallbacks(trainer: HookedGRPOTrainer) -> dict[str, str]:
    """Return the reason for each phase (``generation``, ``update``) that must use TRL's implementation."""
    args, model = trainer.args, trainer.accelerator.unwrap_model(trainer.model)
    is_sharded = trainer.is_deepspeed_enabled or trainer.is_fsdp_enabled or trainer.accelerator.parallelism_config
    common_checks = [
        (reason := get_unsupported_reason(model), reason),
        (is_sharded, "the model is sharded over ranks"),
        (args.torch_compile, "torch_compile is set"),
        (args.neftune_noise_alpha, "NEFTune gives each row its own noise"),
    ]
    generation_checks = [
        (args.use_vllm, "vLLM generates"),
        (args.use_transformers_continuous_batching, "continuous batching is set"),
        (trainer.rollout_func or trainer.tools or trainer.environment_factories, "rollouts are custom or use tools"),
        (args.max_completion_length is None, "max_completion_length is not set"),
        (args.min_p or args.repetition_penalty != 1, "min_p or repetition_penalty is set"),
        (args.generation_kwargs or args.cache_implementation, "generation_kwargs or cache_implementation is set"),
    ]
    is_filtered = args.top_p < 1 or args.top_k or args.min_p
    update_checks = [
        (_is_stochastic(model), "dropout or router jitter differs for each row (set lora_dropout to 0)"),
        (args.use_vllm and is_filtered, "vLLM's filtered sampling gives each row its own candidate tokens"),
    ]
    checks_by_phase = {"generation": common_checks + generation_checks, "update": common_checks + update_checks}
    reasons = {
        phase: next((message for applies, message in checks if applies), None)
        for phase, checks in checks_by_phase.items()
    }
    return {phase: message for phase, message in reasons.items() if message}


def can_regroup(trainer: HookedGRPOTrainer) -> bool:
    """Return whether rows may move between the micro-batches of an optimizer step without changing its gradient."""
    # Unless one divides the other, an epoch's end shifts the optimizer steps against the generation batches.
    min_steps, max_steps = sorted([trainer.args.steps_per_generation, trainer.args.gradient_accumulation_steps])
    return (
        max_steps % min_steps == 0
        and trainer.loss_type in _ROW_INDEPENDENT_LOSSES
        and not _has_cross_row_terms(trainer)
    )


def can_skip(trainer: HookedGRPOTrainer) -> bool:
    """Return whether rows with zero advantage can be skipped. vLLM's diagnostics read every row."""
    return trainer.beta == 0 and not trainer.use_vllm and not _has_cross_row_terms(trainer)


def has_entropy_bonus(trainer: HookedGRPOTrainer) -> bool:
    """Return whether the entropy is part of the loss, and not only logged."""
    return bool(trainer.args.entropy_coef or trainer.args.use_adaptive_entropy)


def _has_cross_row_terms(trainer: HookedGRPOTrainer) -> bool:
    return bool(trainer.aux_loss_enabled or has_entropy_bonus(trainer) or trainer.args.top_entropy_quantile < 1)


def _is_stochastic(model: nn.Module) -> bool:
    has_config_noise = any(getattr(model.config, name, 0) for name in ("attention_dropout", "router_jitter_noise"))
    return has_config_noise or any(isinstance(module, nn.Dropout) and module.p > 0 for module in model.modules())
