"""What is checked before a model is downloaded, and before the update's kernels are trusted."""

import sysconfig

import pytest
import torch
from typer.testing import CliRunner

from jacrl.cli._recipe import run_recipe
from jacrl.cli.main import build_app
from jacrl.config.loader import read_config
from jacrl.errors import JacrlError
from jacrl.models import fresh_adapter, gpu_requirements, hardware, load_base
from jacrl.models.memory_estimate import TARGET_MODEL
from jacrl.models.moe import triton_routes
from jacrl.training import preflight, worker
from jacrl.training.update_kernels import can_use_update_kernels
from tests.models.references import ALL_TARGETS_LORA, needs_cuda, perturb_adapter
from tests.tiny_models import get_tiny_checkpoint


@pytest.fixture
def old_driver(monkeypatch):
    for module in (gpu_requirements, hardware, worker):
        monkeypatch.setattr(module, "get_gpu_memory_gib", lambda: 23.6)
    monkeypatch.setattr(gpu_requirements, "get_driver_cuda_version", lambda: "12.4")
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    monkeypatch.setattr(torch.version, "cuda", "13.2")


def test_an_old_driver_stops_loading_a_recipe_and_doctor_before_any_download(old_driver, monkeypatch, tmp_path):
    expected_error = r"built for CUDA 13\.2, and the NVIDIA driver supports CUDA 12\.4\. Update the driver to 580"
    with pytest.raises(JacrlError, match=expected_error):
        load_base(get_tiny_checkpoint())
    monkeypatch.setattr("huggingface_hub.hf_hub_download", lambda *_, **__: pytest.fail("a download was started"))
    with pytest.raises(JacrlError, match=expected_error):
        run_recipe(["--config", "qwen3-30b-24gb", "--output_dir", str(tmp_path), "--rung", "1"], "grpo")
    result = CliRunner().invoke(build_app("doctor"), ["doctor", "--config", "qwen3-30b-24gb"])
    assert result.exit_code == 1 and "Update the driver to 580" in result.output


def test_a_cpu_build_of_torch_on_a_gpu_machine_is_named(old_driver, monkeypatch):
    monkeypatch.setattr(torch.version, "cuda", None)
    with pytest.raises(JacrlError, match="built without CUDA; install a CUDA build"):
        load_base(get_tiny_checkpoint())


def test_a_missing_compiler_or_header_is_named_with_its_package(monkeypatch, tmp_path):
    monkeypatch.setenv("CC", "sh")
    monkeypatch.setattr(sysconfig, "get_path", lambda *_: str(tmp_path))
    with pytest.raises(JacrlError, match=r"Python\.h, which is missing.*apt-get install python3\.\d+-dev"):
        gpu_requirements.require_build_tools()
    (tmp_path / "Python.h").touch()
    gpu_requirements.require_build_tools()
    monkeypatch.delenv("CC")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(JacrlError, match=r"gcc or clang was not found; install gcc"):
        gpu_requirements.require_build_tools()


@pytest.mark.parametrize(
    ("overrides", "total_gib", "free_gib", "expected_error"),
    [
        ({}, 15.7, 15.7, r"needs at least (19|20)\.\d GiB to train, and the GPU has 15\.7 GiB; use a larger GPU"),
        ({"quantization": "none"}, 44.5, 44.5, "pass --quantization nf4"),
        ({"lora": {"expert_rank": 16}}, 23.6, 23.6, "lower --lora.expert_rank"),
        ({}, 23.6, 11.0, r"only 11\.0 GiB of the GPU are free; stop the other processes"),
    ],
)
def test_a_card_that_is_too_small_is_refused_with_the_fix(overrides, total_gib, free_gib, expected_error):
    config = read_config("qwen3-30b-24gb", {"dtype": "bfloat16"} | overrides)
    with pytest.raises(JacrlError, match=expected_error):
        preflight.require_memory(config, TARGET_MODEL, total_gib, free_gib)
    preflight.require_memory(config, TARGET_MODEL, 79.2, 79.2)


def test_the_tiny_step_runs_the_kernels_and_leaves_the_global_seed_alone(triton_device):
    rng_state = torch.get_rng_state()
    kernels = preflight.run_tiny_step(torch.device(triton_device), torch.float32)
    assert kernels == {"decoding kernels": "Triton", "update kernels": "Triton"}
    assert torch.equal(torch.get_rng_state(), rng_state)


def test_a_tiny_step_that_fails_is_one_clear_error(monkeypatch):
    monkeypatch.setattr(torch.optim.AdamW, "step", lambda _: None)
    with pytest.raises(JacrlError, match=r"tiny training step failed on cpu \(.*non-zero update\); check"):
        preflight.run_tiny_step(torch.device("cpu"), torch.float32)


@needs_cuda
def test_the_whole_check_passes_on_cuda():
    result = preflight.check_gpu(read_config("qwen3-30b-24gb"), [str(get_tiny_checkpoint())])
    assert (result["decoding kernels"], result["update kernels"]) == ("Triton", "Triton")


def test_a_planted_wrong_gradient_kernel_triggers_the_updates_fallback(triton_device, monkeypatch, capsys):
    correct = triton_routes.compute_weight_gradient
    monkeypatch.setattr(triton_routes, "compute_weight_gradient", lambda *arguments: correct(*arguments) * 1.01)
    with fresh_adapter(load_base(get_tiny_checkpoint("moe"), "nf4", "float32"), ALL_TARGETS_LORA) as model:
        assert not can_use_update_kernels(perturb_adapter(model))
    assert "The update uses plain PyTorch" in (message := capsys.readouterr().err)
    assert "the gradient of experts differs" in message
