"""Free memory determines a pass's size, its recomputed layers, and whether the KV cache is released."""

import random
from contextlib import nullcontext

import pytest
import torch
from benchmarks._launch_trace import META, build_meta_model, record_launches

from jacrl.models import LoraSettings, fresh_adapter
from jacrl.models.attention import clone_backbone
from jacrl.models.inference.kv_cache import KVCache
from jacrl.models.memory_estimate import GIB, TARGET_CONFIG, ModelShape
from jacrl.training import pass_memory
from jacrl.training.arguments import CHECKPOINTING
from jacrl.training.grpo_trainer import SharedPromptGRPOTrainer
from jacrl.training.shared_prefix.packing import plan_passes
from jacrl.training.shared_prefix.prefix_tree import PrefixTree
from tests.training.grpo_parity import build_adapted_model, make_trainer


@pytest.fixture
def set_free_bytes(monkeypatch):
    monkeypatch.setattr(pass_memory, "_DEVICE_TYPES", ("cpu", "meta"))
    return lambda function: monkeypatch.setattr(pass_memory, "get_free_bytes", lambda _: function())


@pytest.mark.parametrize("seed", range(20))
def test_passes_cover_every_micro_batch_and_are_as_full_as_the_budget_allows_on_every_rank(seed):
    rng = random.Random(seed)
    token_counts, budget = [rng.choices(range(60), k=9) for _ in range(rng.randint(1, 3))], rng.randint(1, 150)
    start = 0
    for size in plan_passes(token_counts, budget):
        assert size == 1 or all(sum(counts[start : start + size]) <= budget for counts in token_counts)
        assert start + size == 9 or any(sum(counts[start : start + size + 1]) > budget for counts in token_counts)
        start += size
    assert start == 9 and plan_passes([[0] * 3], 0) == [1, 1, 1]


def test_the_target_model_gets_passes_of_thousands_of_tokens_on_a_24_gb_gpu(set_free_bytes):
    with fresh_adapter(build_meta_model("nf4")) as model:
        budgets = []
        for free_gib in (2, 5.8, 26):
            set_free_bytes(lambda free_gib=free_gib: free_gib * GIB)
            budgets.append([pass_memory.PassMemory(model).choose_token_budget(flag) for flag in (True, False)])
    assert budgets == [[2048, 0], [8192, 0], [16384, 2048]]


@pytest.mark.parametrize("targets", ["attention", "attention+mlp"])
def test_the_estimate_covers_what_a_real_size_layer_saves_for_backward(monkeypatch, targets):
    autocast = torch.autocast
    monkeypatch.setattr(torch, "autocast", lambda name, **options: nullcontext() if name == "meta" else autocast(name))
    saved, token_ids = {}, torch.zeros(1, 4096, dtype=torch.int64, device=META)

    def record_saved(tensor):
        if tensor.shape[0] != 128 and tensor.requires_grad:  # activations, and not the experts' weights
            saved[tensor.untyped_storage()._cdata] = tensor
        return tensor

    with fresh_adapter(build_meta_model("nf4", 2), LoraSettings(rank=2, targets=targets)) as model:
        tree = PrefixTree([((0,) * 4095, (0,))], META, use_triton=True)
        with record_launches(), torch.autograd.graph.saved_tensors_hooks(record_saved, lambda tensor: tensor):
            clone_backbone(model, True)(
                input_ids=token_ids, position_ids=token_ids, attend=tree.attend, use_cache=False
            )
    layer_bytes = sum(tensor.untyped_storage().nbytes() for tensor in saved.values()) / 2
    assert 0.7 < layer_bytes / (4096 * ModelShape.from_config(TARGET_CONFIG).layer_activations * 2) < 1.1


def test_only_layers_that_do_not_fit_are_recomputed_and_the_result_is_bit_identical(tmp_path, set_free_bytes):
    def train_with_memory_for_layers(layer_count):
        model, calls = build_adapted_model(), []
        for layer in model.get_base_model().model.layers:
            layer.input_layernorm.register_forward_hook(lambda *_: calls.append(torch.is_grad_enabled()))
        set_free_bytes(lambda: 2**40 if sum(calls) < layer_count else 0)
        settings = {CHECKPOINTING: True, "max_steps": 1, "options": {"max_pass_tokens": 0}}
        make_trainer(SharedPromptGRPOTrainer, tmp_path, model, **settings).train()
        return sum(calls) - 2, torch.cat([weight.flatten() for weight in model.parameters()])

    recomputed_counts, weights = zip(*map(train_with_memory_for_layers, (0, 1, 2)), strict=True)
    assert recomputed_counts == (2, 1, 0)
    assert all(torch.equal(weights[0], other) for other in weights[1:])


@pytest.mark.parametrize(("free_bytes", "expected_allocations"), [(2**40, 1), (0, 3)])
def test_the_cache_persists_across_steps_if_the_update_also_fits(
    tmp_path, monkeypatch, set_free_bytes, free_bytes, expected_allocations
):
    set_free_bytes(lambda: free_bytes)
    caches, reserve = [], KVCache.reserve

    def record_reserve(cache, shape):
        caches.extend([cache] if cache.byte_count == 0 else [])
        reserve(cache, shape)

    monkeypatch.setattr(KVCache, "reserve", record_reserve)
    make_trainer(SharedPromptGRPOTrainer, tmp_path, build_adapted_model(), max_steps=3).train()
    assert len(caches) == expected_allocations
    assert caches[-1].byte_count == 0, "training has ended"
