import json
import weakref
from functools import partial

import pytest
import torch
from benchmarks._random_models import build_target_config
from torch._subclasses import FakeTensorMode
from torch.utils._python_dispatch import TorchDispatchMode

from jacrl.config.loader import read_config
from jacrl.config.schema import GRPO_MICRO_BATCH_SIZE
from jacrl.errors import JacrlError
from jacrl.models import LoraSettings, fresh_adapter, load_base, load_tokenizer
from jacrl.models.chat_template import count_answer_tokens
from jacrl.models.generate import encode_prompt
from jacrl.models.loading import count_weight_bytes
from jacrl.models.memory_estimate import (
    GIB,
    TARGET_CONFIG,
    TARGET_MODEL,
    ModelShape,
    estimate_memory,
    estimate_memory_from_config,
)
from jacrl.models.storage.checkpoint import build_empty_model
from jacrl.models.storage.streaming import stream_nf4
from jacrl.tasks import load_tasks
from jacrl.tasks.token_limits import MIN_DEFAULT_LIMIT, choose_token_limit
from tests.models.references import needs_real_width
from tests.tiny_models import get_tiny_checkpoint


def test_the_target_weight_estimate_matches_the_48_layer_model():
    model = build_empty_model(build_target_config(48), torch.bfloat16)
    assert model.num_parameters() == 30_532_122_624  # the published count
    assert estimate_memory(TARGET_MODEL, 80).parts["weights"] == pytest.approx(
        count_weight_bytes(model) / GIB, rel=1e-4
    )
    stream_nf4(model, [], torch.device("meta"))
    assert estimate_memory(TARGET_MODEL, 24).parts["weights"] == pytest.approx(
        count_weight_bytes(model) / GIB, rel=1e-4
    )


@pytest.mark.parametrize("kind", ["dense", "moe"])
@pytest.mark.parametrize("quantization", ["nf4", "none"])
def test_weight_and_adapter_estimates_match_the_loaded_model(kind, quantization):
    base = load_base(get_tiny_checkpoint(kind), quantization)
    plan = estimate_memory(get_tiny_checkpoint(kind), 24, quantization)
    assert plan.parts["weights"] * GIB == count_weight_bytes(base) - 5 * 64 * 2 - (
        4 * 16 * 2 if kind == "moe" else 0
    )  # norms
    for lora in (LoraSettings(), LoraSettings(rank=3, targets="attention+mlp")):
        with fresh_adapter(base, lora) as model:
            assert (
                ModelShape.from_config(base.config.to_dict()).count_adapter_parameters(lora)
                == model.get_nb_trainable_parameters()[0]
            )


@pytest.mark.parametrize(
    ("device_gib", "quantization", "fits"),
    [(16, "nf4", False), (23.6, "nf4", True), (44.5, "nf4", True), (79.2, "none", True)],
)
def test_auto_quantization_of_the_target_for_real_gpu_sizes(device_gib, quantization, fits):
    plan = json.loads(json.dumps(estimate_memory(TARGET_MODEL, device_gib).to_dict()))
    assert (plan["quantization"], plan["fits"]) == (quantization, fits)


class PeakBytes(TorchDispatchMode):
    """Tracks the peak total size of the live tensors that are allocated in this mode."""

    def __init__(self, existing):
        super().__init__()
        self.live, self.peak = weakref.WeakKeyDictionary({tensor.untyped_storage(): 0 for tensor in existing}), 0

    def __torch_dispatch__(self, operation, types, args=(), kwargs=None):
        result = operation(*args, **(kwargs or {}))
        for tensor in result if isinstance(result, tuple | list) else [result]:
            if isinstance(tensor, torch.Tensor) and tensor.untyped_storage() not in self.live:
                self.live[tensor.untyped_storage()] = tensor.untyped_storage().nbytes()
                self.peak = max(self.peak, sum(self.live.values()))
        return result


@pytest.mark.parametrize("layers", [2, pytest.param(48, marks=needs_real_width)])
def test_the_plan_covers_the_tensors_of_an_update_at_the_real_width(layers):
    """Fake tensors have sizes but no data, so the 30B model's backward pass can be traced on any machine."""
    config, fake_mode = build_target_config(layers), FakeTensorMode(allow_non_fake_inputs=True)
    base = build_empty_model(config, torch.bfloat16)
    stream_nf4(base, [], torch.device("meta"))
    with fresh_adapter(base) as model:
        model.train().gradient_checkpointing_enable()
        with fake_mode:
            for module in model.modules():
                for name, weight in [*module.named_parameters(recurse=False), *module.named_buffers(recurse=False)]:
                    fake_weight = torch.empty(weight.shape, dtype=weight.dtype)
                    setattr(module, name, torch.nn.Parameter(fake_weight, weight.requires_grad))
            with PeakBytes(model.parameters()) as traced:
                with torch.autocast("cpu", torch.bfloat16):
                    ids = torch.zeros(1, 1536 + 8 * 512, dtype=torch.long)
                    output = base.model(ids, use_cache=False).last_hidden_state
                output.sum().backward()
    parts = estimate_memory_from_config(config.to_dict(), 24, "nf4").parts
    planned = parts["activations or KV cache"] + parts["dequantized projection"]
    print(f"\n{layers} layers: traced {traced.peak / GIB:.2f} GiB, planned {planned:.2f}")
    assert 0.7 * planned < traced.peak / GIB < planned


@pytest.mark.parametrize("device_gb", [24, 48, 80])
@pytest.mark.parametrize("lengths", ["longest prompt allowed", "shipped tasks"])
def test_each_shipped_config_fits_its_gpu(device_gb, lengths):
    config = read_config(f"qwen3-30b-{device_gb}gb")
    prompt_tokens, completion_tokens = config.grpo.max_prompt_length, MIN_DEFAULT_LIMIT
    if lengths == "shipped tasks":  # this tokenizer has a third of the target's vocabulary, so it counts more
        tokenizer, tasks = load_tokenizer("HuggingFaceTB/SmolLM2-135M-Instruct"), load_tasks(split="train")
        prompt_tokens = max(len(encode_prompt(tokenizer, task.messages)) for task in tasks)
        completion_tokens = choose_token_limit(tasks, partial(count_answer_tokens, tokenizer))
    plan = estimate_memory(
        config.model,
        device_gb * 10**9 / GIB,  # a lower bound for a GPU of this nominal size
        config.quantization,
        lora=config.lora,
        prompt_tokens=prompt_tokens,
        completion_tokens=completion_tokens,
        group=GRPO_MICRO_BATCH_SIZE,
    )
    print(f"\n{device_gb} GB: {plan.total_gib:.1f} GiB, {plan.parts}")
    assert plan.total_gib - plan.parts.get("dequantized projection", 0) <= plan.device_gib, "with the Triton kernels"
    assert plan.total_gib <= device_gb - 1, "on the PyTorch path"


def test_sampling_many_groups_at_once_does_not_fit_24_gib():
    assert not estimate_memory(TARGET_MODEL, 24, rollouts=16 * 8).fits


def test_lora_on_the_experts_does_not_fit_24_gib():
    assert not estimate_memory(TARGET_MODEL, 24, lora=LoraSettings(targets="attention+mlp")).fits


def test_an_unsupported_config_or_invalid_size_raises_a_specific_error():
    with pytest.raises(JacrlError, match="gpt2 model: its config has no 'num_attention_heads'"):
        estimate_memory_from_config({"model_type": "gpt2", "n_head": 12}, 24)
    with pytest.raises(JacrlError, match="must be positive"):
        estimate_memory_from_config(TARGET_CONFIG, float("nan"))
