"""In fp32, the shared-prompt trainer gives stock TRL's loss and gradients on the same rollouts."""

import json
import os
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from peft import PeftModel
from transformers import AutoModelForCausalLM

from jacrl.models import load_base, saved_adapter
from jacrl.training.arguments import CHECKPOINTING
from tests.models.references import load_stock_model, needs_cuda, save_adapter
from tests.tiny_models import get_tiny_checkpoint
from tests.training.grpo_parity import PROMPTS, TOLERANCE, assert_parity, build_adapted_model

ACCUMULATED = {"per_device_train_batch_size": 4, "gradient_accumulation_steps": 3}
REENTRANT = {CHECKPOINTING: True, f"{CHECKPOINTING}_kwargs": {"use_reentrant": True}}


@pytest.mark.parametrize("kind", ["dense", "moe"])
@pytest.mark.parametrize("cpu_head", [True, False], ids=["cpu-head", "head-as-on-a-gpu"])
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"beta": 0.1, "temperature": 0.7},
        {**ACCUMULATED, CHECKPOINTING: True},
        {**ACCUMULATED, **REENTRANT, "beta": 0.1},
    ],
    ids=["plain", "beta", "accumulation-checkpointing", "beta-accumulation-reentrant"],
)
def test_loss_and_gradients_match_stock_trl_from_far_fewer_tokens(tmp_path, monkeypatch, kind, cpu_head, settings):
    if not cpu_head:
        monkeypatch.setattr("jacrl.models.cpu.head.supports_cpu_head", lambda _: False)
    stock, shared, _ = assert_parity(tmp_path, partial(build_adapted_model, kind), **settings)
    assert shared.tokens < stock.tokens / 3


@pytest.mark.parametrize(
    "settings",
    [
        *({"loss_type": name} for name in ["grpo", "bnpo", "dr_grpo", "sapo", "vespo"]),
        {"loss_type": "cispo", "epsilon_high": 5.0},
        {"loss_type": "luspo", "importance_sampling_level": "sequence"},
        {"num_iterations": 2},
        {"steps_per_generation": 4, "gradient_accumulation_steps": 2, "beta": 0.1},
        {"steps_per_generation": 3, "gradient_accumulation_steps": 2, "num_iterations": 2, "max_steps": 3},
        {"per_device_train_batch_size": 2, "gradient_accumulation_steps": 4},
        {"mask_truncated_completions": True, "pad_to_multiple_of": 16},
        {"entropy_coef": 0.1},
        {"top_entropy_quantile": 0.5},
        {"scale_rewards": "batch"},
    ],
    ids=lambda settings: "-".join(f"{name}={value}" for name, value in settings.items()),
)
def test_other_loss_settings_match_stock_trl(tmp_path, settings):
    assert_parity(tmp_path, build_adapted_model, **{**ACCUMULATED, **settings})


@pytest.mark.parametrize(
    "settings",
    [
        *({"loss_type": name} for name in ["dapo", "grpo", "dr_grpo", "sapo", "vespo"]),
        {"loss_type": "cispo", "epsilon_high": 5.0},
        {"loss_type": "luspo", "importance_sampling_level": "sequence"},
        {"loss_type": "grpo", "num_iterations": 2, "beta": 0.1, "steps_per_generation": 8, "prompts": PROMPTS * 2},
    ],
    ids=lambda settings: "-".join(f"{name}={value}" for name, value in settings.items()),
)
def test_passes_filled_to_a_token_budget_match_stock_trl(tmp_path, settings):
    shape = {"per_device_train_batch_size": 4, "gradient_accumulation_steps": 4}
    stock, shared, _ = assert_parity(tmp_path, build_adapted_model, {"max_pass_tokens": 100}, **shape, **settings)
    assert 2 < shared.passes < stock.passes == 8


@pytest.mark.parametrize("settings", [{"loss_type": "bnpo"}, {"steps_per_generation": 3, "max_steps": 3}], ids=str)
def test_micro_batches_are_not_packed_if_that_would_change_the_gradient(tmp_path, settings):
    shape = {"per_device_train_batch_size": 4, "gradient_accumulation_steps": 2}
    stock, shared, _ = assert_parity(tmp_path, build_adapted_model, {"max_pass_tokens": 10**6}, **shape, **settings)
    assert shared.passes == stock.passes


def test_generations_in_one_step_are_packed_separately_across_an_epoch_boundary(tmp_path):
    shape = {"per_device_train_batch_size": 2, "steps_per_generation": 2, "gradient_accumulation_steps": 6}
    stock, shared, _ = assert_parity(tmp_path, build_adapted_model, {"max_pass_tokens": 10**6}, max_steps=3, **shape)
    assert 2 * shared.passes == stock.passes


def test_the_triton_kernels_match_stock_trl_with_lora_on_the_experts(tmp_path, triton_device):
    adapter = save_adapter(load_base(get_tiny_checkpoint("moe"), "none", "float32"), tmp_path / "adapter")
    stock = PeftModel.from_pretrained(load_stock_model(get_tiny_checkpoint("moe")), adapter, is_trainable=True)
    with saved_adapter(load_base(get_tiny_checkpoint("moe"), "none", "float32"), adapter, trainable=True) as model:
        models, settings = [stock, model], {"use_cpu": triton_device == "cpu", "max_steps": 1, CHECKPOINTING: True}
        _, shared, _ = assert_parity(
            tmp_path, lambda: models.pop(0), {"max_pass_tokens": 1000}, **ACCUMULATED, **settings
        )
    assert shared.uses_update_kernels


def test_router_loss_counts_a_shared_token_once_for_each_of_its_rows(tmp_path):
    stock, _, _ = assert_parity(tmp_path, partial(build_adapted_model, "moe"), router_aux_loss_coef=0.5, **ACCUMULATED)
    assert stock.logs[0]["aux_loss"] > 0


def test_lora_on_the_experts_matches_stock_trl(tmp_path):
    model = partial(build_adapted_model, "moe", target_parameters=["mlp.experts.gate_up_proj", "mlp.experts.down_proj"])
    assert_parity(tmp_path, model, **{CHECKPOINTING: True})


@needs_cuda
@pytest.mark.parametrize("kind", ["dense", "moe"])
def test_loss_and_gradients_match_stock_trl_on_cuda(tmp_path, kind):
    assert_parity(tmp_path, partial(build_adapted_model, kind), use_cpu=False, beta=0.1, **ACCUMULATED)


def test_full_fine_tuning_with_a_reference_model_matches_stock_trl(tmp_path):
    model = partial(AutoModelForCausalLM.from_pretrained, get_tiny_checkpoint("dense"))
    stock, shared, _ = assert_parity(tmp_path, model, beta=0.1, learning_rate=0.05)
    for name in ("kl", "entropy"):
        assert shared.logs[1][name] == pytest.approx(stock.logs[1][name], rel=1e-3)


def test_a_step_with_every_group_skipped_still_steps_the_optimizer_as_stock_trl_does(tmp_path):
    prompts = [PROMPTS[1], PROMPTS[0], PROMPTS[2]]
    settings = {"per_device_train_batch_size": 4, "max_steps": 3, "optim": "adamw_torch", "learning_rate": 1e-3}
    stock, shared, _ = assert_parity(tmp_path, build_adapted_model, prompts=prompts, **settings)
    assert shared.logs[0]["entropy"] == pytest.approx(stock.logs[0]["entropy"], rel=1e-2)
    assert shared.logs[1]["entropy"] is None
    assert shared.tokens < len(PROMPTS[1]) + len(PROMPTS[2]) + len(PROMPTS[0])


def test_two_ranks_match_stock_trl_with_a_group_split_between_them_or_skipped_on_one(tmp_path):
    launch = [sys.executable, "-m", "torch.distributed.run", "--standalone", "--local-addr=127.0.0.1"]
    root = Path(__file__).parents[2]
    process = subprocess.run(
        [*launch, "--nproc-per-node=2", "-m", "tests.training.grpo_parity", str(tmp_path)],
        env={**os.environ, "PYTHONPATH": f"{root}{os.pathsep}{root / 'scripts'}", "OMP_NUM_THREADS": "1"},
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert process.returncode == 0, process.stderr[-4000:]
    first, second = (json.loads((tmp_path / f"rank{rank}.json").read_text()) for rank in range(2))
    for rank in (first, second):
        assert max(rank[case]["max_error"] for case in ("split", "skipped", "moe", "packed")) < TOLERANCE
        assert 2 < rank["packed"]["passes"] < 8
        assert rank["skipped"]["zero_variance"] == 0.5
        assert rank["inverted"] == 1, "the pass is on one rank, and the failure above it on the other"
    assert first["samples"][:2] != first["samples"][2:], "the ranks must not draw the same samples"
