"""Before any weights are downloaded, check the GPU's software and size, and run a tiny training step on it."""

from collections.abc import Iterable

import torch
from transformers import Qwen3MoeConfig
from trl.trainer.utils import add_fused_lm_head

from jacrl.config.schema import RunConfig
from jacrl.errors import JacrlError
from jacrl.models import LoraSettings, fresh_adapter
from jacrl.models.devices import get_device_gib, get_free_bytes, get_local_device, select_device
from jacrl.models.gpu_requirements import require_bf16_support, require_build_tools
from jacrl.models.hardware import resolve_dtype
from jacrl.models.inference.batch_size import plan_cache
from jacrl.models.inference.model_runner import acquire_runner
from jacrl.models.inference.sampler import draw_uniforms
from jacrl.models.inference.scheduler import Request, Scheduler
from jacrl.models.kernels import KERNELS_VARIABLE
from jacrl.models.memory_estimate import GIB, estimate_memory
from jacrl.models.random_weights import build_random_model
from jacrl.models.sampling import Sampling
from jacrl.training.shared_prefix.forward import score_rows
from jacrl.training.update_kernels import can_use_update_kernels

_SMALLEST_STEP = {"prompt_tokens": 256, "completion_tokens": 64, "group": 1, "decode_rows": 1, "rollouts": 1}
_CONTEXT_GIB = 0.5  # the CUDA context is in the plan's runtime allowance, and no longer in free memory


def check_gpu(config: RunConfig, model_names: Iterable[str]) -> dict[str, str]:
    """Raise unless this rank's GPU can train each model under ``config``. Return the card and the kernels in use."""
    device, dtype = get_local_device(), resolve_dtype(config.dtype)
    if dtype == "bfloat16":
        require_bf16_support(device)
    require_build_tools()
    for name in model_names:
        require_memory(config, name, get_device_gib(device), get_free_bytes(device) / GIB + _CONTEXT_GIB)
    return {"card": torch.cuda.get_device_name(device), **run_tiny_step(device, getattr(torch, dtype))}


def require_memory(config: RunConfig, model_name: str, total_gib: float, free_gib: float) -> None:
    """Refuse a GPU that cannot hold the model with a step of one short completion."""
    options = {"dtype": resolve_dtype(config.dtype), "lora": config.lora} | _SMALLEST_STEP
    try:
        plan = estimate_memory(model_name, total_gib, config.quantization, **options)
    except JacrlError:
        return  # loading reports an unreadable model; an unknown architecture has no estimate
    if plan.total_gib <= min(total_gib, free_gib):
        return
    if plan.fits:
        problem, fix = f"only {free_gib:.1f} GiB of the GPU are free", "stop the other processes that nvidia-smi lists"
    else:
        problem, fix = f"the GPU has {total_gib:.1f} GiB", "use a larger GPU, or a smaller model with --model"
        if estimate_memory(model_name, total_gib, "nf4", **options).fits:
            fix = "pass --quantization nf4"
        elif estimate_memory(model_name, total_gib, config.quantization, **options | {"lora": LoraSettings()}).fits:
            fix = "lower --lora.expert_rank or --lora.rank, or pass --lora.targets attention"
    raise JacrlError(f"{model_name} needs at least {plan.total_gib:.1f} GiB to train, and {problem}; {fix}")


def run_tiny_step(device: torch.device, dtype: torch.dtype) -> dict[str, str]:
    """Sample from a one-layer NF4 MoE and take an optimizer step. Return the kernels of decoding and of the update."""
    try:
        with select_device(device):
            return _sample_and_update(device, dtype)
    except JacrlError:
        raise
    except Exception as error:
        raise JacrlError(
            f"a tiny training step failed on {device} ({type(error).__name__}: {' '.join(str(error).split())[:400]}); "
            f"check that the installed torch and bitsandbytes support this card, or set {KERNELS_VARIABLE}=torch"
        ) from error


def _sample_and_update(device: torch.device, dtype: torch.dtype) -> dict[str, str]:
    config = Qwen3MoeConfig(
        vocab_size=256, hidden_size=128, num_hidden_layers=1, num_attention_heads=4, num_key_value_heads=2,
        num_experts=8, num_experts_per_tok=2, moe_intermediate_size=64,
    )  # fmt: skip
    base, prompt = build_random_model(config, device, dtype, "nf4"), tuple(range(70))
    sampling = Sampling(max_new_tokens=3, temperature=1.0)
    add_fused_lm_head(base)
    with fresh_adapter(base) as model:
        requests = [Request((0, index), prompt, draw_uniforms(sampling, prompt, index)) for index in range(2)]
        with acquire_runner(model, prompt) as runner:
            shape = plan_cache(runner, [prompt] * len(requests), sampling.max_new_tokens, len(requests))
            finished = list(Scheduler(runner, requests, sampling, (), shape).run())
        use_triton, rows = can_use_update_kernels(model), [(prompt, tuple(request.token_ids)) for request in finished]
        with torch.autocast(device.type, torch.bfloat16, enabled=dtype == torch.bfloat16):
            scores = score_rows(model, model, rows, sampling.max_new_tokens, 1.0, use_triton=use_triton)
        scores.log_probs_BT.sum().backward()
        factors = [weight for name, weight in model.named_parameters() if "lora_B" in name]
        torch.optim.AdamW(factors).step()
        if not all(weight.isfinite().all() and weight.any() for weight in factors):
            raise RuntimeError("the adapter did not get a finite, non-zero update")
    names = {True: "Triton", False: "PyTorch"}
    return {"decoding kernels": names[runner.uses_triton], "update kernels": names[use_triton]}
