"""An NF4 Qwen3-MoE from its checkpoint to its export: tiny always, and at the 30B model's width on request.

JACRL_REAL_WIDTH=1 pytest -s tests/models/test_end_to_end.py      # 16 GiB of memory, 10 GiB of disk, minutes
"""

import functools
import shutil
import subprocess
import sys

import pytest
import torch
from benchmarks._random_models import build_byte_tokenizer, build_target_config
from peft import PeftModel

from jacrl.cli._recipe import run_recipe
from jacrl.ladder.folder import open_run
from jacrl.models import LoraSettings, load_base, saved_adapter
from jacrl.models.export import export_adapter
from jacrl.models.loading import count_weight_bytes
from jacrl.models.memory_estimate import GIB, ModelShape
from jacrl.models.moe.nf4 import NF4Experts
from jacrl.models.random_weights import generate_random_tensors
from jacrl.models.storage.checkpoint import build_empty_model, build_published_layout, write_checkpoint
from tests.ladder.tiny_runs import read_results, write_config
from tests.models.references import (
    compute_relative_error,
    gradients,
    load_stock_model,
    logits,
    needs_real_width,
    round_experts,
    save_adapter,
    tokens,
)
from tests.tiny_models import build_tiny_config

REAL = pytest.param("real", marks=needs_real_width)


@pytest.fixture(scope="module", params=["tiny", REAL])
def checkpoint(request, tmp_path_factory):
    config = build_target_config(layers=3) if request.param == "real" else build_tiny_config("moe", vocab_size=1024)
    directory = tmp_path_factory.mktemp(request.param)
    write_checkpoint(
        directory,
        generate_random_tensors(build_published_layout(build_empty_model(config, torch.bfloat16)), torch.device("cpu")),
    )
    config.save_pretrained(directory)
    build_byte_tokenizer(config.vocab_size).save_pretrained(directory)
    yield directory
    shutil.rmtree(directory)


def test_experts_load_at_under_three_tenths_of_their_bf16_bytes(checkpoint):
    model = load_base(checkpoint, "nf4")
    byte_count = sum(count_weight_bytes(module) for module in model.modules() if isinstance(module, NF4Experts))
    bf16 = 2 * ModelShape.from_config(model.config.to_dict()).mlp_parameters
    print(f"\nexperts: {byte_count / GIB:.3f} of {bf16 / GIB:.3f} GiB; all: {count_weight_bytes(model) / GIB:.3f}")
    assert byte_count / bf16 <= 0.30


@pytest.mark.parametrize("checkpoint", [REAL], indirect=True)
def test_loading_never_holds_a_layer_of_bf16_experts(checkpoint):
    code = (
        "import psutil, re, sys; from jacrl.models.loading import load_base, count_weight_bytes;"
        "before = psutil.Process().memory_info().rss; byte_count = count_weight_bytes(load_base(sys.argv[1], 'nf4'));"
        "print(int(re.search(r'VmHWM:\\s*(\\d+)', open('/proc/self/status').read())[1]) * 1024 - before - byte_count)"
    )
    extra = int(subprocess.run([sys.executable, "-c", code, checkpoint], capture_output=True, check=True).stdout)
    print(f"\npeak memory beyond the loaded weights: {extra / GIB:.3f} GiB")
    assert extra < 2 * ModelShape.from_config(build_target_config(layers=1).to_dict()).mlp_parameters


def test_logits_and_gradients_match_the_dequantized_stock_model(checkpoint, tmp_path):
    def measure(model):
        tensors = []
        for length in (4, 96):  # both layouts of the experts' forward
            weights = gradients(model, tokens(length, model.device))[1]
            tensors += [logits(model, length), torch.cat([weights[name].flatten() for name in sorted(weights)])]
        return tensors

    base = load_base(checkpoint, "nf4", "float32")
    with saved_adapter(base, save_adapter(base, tmp_path, LoraSettings(), size=0.01), trainable=True) as model:
        actual = measure(model)
    device = base.device
    del base, model
    stock = PeftModel.from_pretrained(
        round_experts(load_stock_model(checkpoint).to(device)), tmp_path, is_trainable=True
    )
    errors = list(map(compute_relative_error, actual, measure(stock)))
    print(f"\nrelative errors of logits and gradients, for 4 and 96 tokens: {errors}")
    assert max(errors) < 1e-4


def test_sft_grpo_resume_and_export(checkpoint, tmp_path, monkeypatch):
    monkeypatch.setattr("jacrl.training.worker.load_base", functools.cache(load_base))  # quantizing is slow on a CPU
    config = write_config(
        tmp_path,
        checkpoint,
        quantization="nf4",
        dtype="bfloat16",
        activation_checkpointing=True,
        lora={"targets": "attention+mlp"},
        sft={"learning_rate": 1e-3, "max_steps": 2},
        grpo={"learning_rate": 1e-3, "beta": 0.05},
    )

    def train(stage, run, *flags):
        run_recipe(["--config", str(config), "--output_dir", str(tmp_path / run), *flags], stage)

    train("sft", "uninterrupted")
    shutil.copytree(tmp_path / "uninterrupted", tmp_path / "resumed")
    train("grpo", "uninterrupted", "--max_steps", "2")
    train("grpo", "resumed", "--max_steps", "1")
    train("grpo", "resumed", "--max_steps", "2")
    cell = next(cell for cell in open_run(tmp_path / "resumed").cells() if cell.condition == "sft_grpo")
    uninterrupted, resumed = (read_results(tmp_path / run)[cell.name] for run in ("uninterrupted", "resumed"))
    assert uninterrupted["outcome"]["moved"] and len(uninterrupted["steps"]) == 2
    assert (resumed["adapter"], resumed["steps"]) == (uninterrupted["adapter"], uninterrupted["steps"])

    for merge in (False, True):
        exported = export_adapter(cell.adapter_dir, tmp_path / "export", merge)
        print(exported)
        assert exported.effect > 0 and not exported.warning
        shutil.rmtree(tmp_path / "export")
