"""Decoding on the Triton kernels, against the stock model. Without a GPU they run in Triton's interpreter."""

import pytest
import torch
from peft import PeftModel

from jacrl.errors import JacrlError
from jacrl.io.log import configure_logging
from jacrl.models import LoraSettings, fresh_adapter, load_base, load_model
from jacrl.models.generate import Sampling, generate
from jacrl.models.inference import model_runner, triton_model
from jacrl.models.inference.model_runner import get_idle_runner
from tests.models.decoding import add_lora, assert_logits_match, draw_prompts
from tests.models.random_model import build_random_model
from tests.models.references import (
    ALL_TARGETS_LORA,
    load_stock_model,
    needs_cuda,
    perturb_adapter,
    round_experts,
    save_adapter,
)
from tests.tiny_models import get_tiny_checkpoint, tiny_tokenizer

TOKENIZER = tiny_tokenizer()
SAMPLING = Sampling(max_new_tokens=4, temperature=1.0)
pytestmark = pytest.mark.usefixtures("triton_device")


@pytest.fixture
def without_self_check(monkeypatch):
    """The test makes a stricter comparison itself, and the interpreter is slow."""
    monkeypatch.setattr(model_runner, "verify_logits", lambda *_: None)


def assert_kernels_match(model, **options):
    assert assert_logits_match(model, row_count=6, **options).uses_triton


def generate_tokens(model, sampling=SAMPLING, **options):
    samples = generate(model, TOKENIZER, draw_prompts(3), sampling, n=2, stop_ids=range(0, 259, 4), **options)
    return {(sample.prompt, sample.index): sample.token_ids for sample in samples}


def generate_with_pytorch(model, *arguments, **options):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JACRL_KERNELS", "torch")
        patch.setattr(model_runner, "_idle_runners", {})
        return generate_tokens(model, *arguments, **options)


@pytest.mark.parametrize(
    ("architecture", "overrides"),
    [
        ("llama", {"attention_bias": True, "mlp_bias": True, "tie_word_embeddings": True}),
        ("qwen2", {"hidden_size": 72, "num_attention_heads": 6, "head_dim": 12, "intermediate_size": 100}),
        ("qwen3", {"rope_parameters": {"rope_type": "yarn", "rope_theta": 100.0, "factor": 4.0}}),
        ("qwen3_moe", {"num_experts": 6, "num_experts_per_tok": 3, "norm_topk_prob": False, "mlp_only_layers": [0]}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_logits_match_for_sizes_that_fill_no_tile(triton_device, without_self_check, architecture, overrides):
    assert_kernels_match(add_lora(build_random_model(architecture, **overrides).to(triton_device)))


@pytest.mark.parametrize("quantization", ["none", "nf4"])
def test_logits_match_stock_peft_with_lora_on_attention_and_experts(without_self_check, tmp_path, quantization):
    adapter = save_adapter(load_base(get_tiny_checkpoint("moe"), quantization, "float32"), tmp_path)
    stock = load_stock_model(get_tiny_checkpoint("moe"))
    reference = PeftModel.from_pretrained(round_experts(stock) if quantization == "nf4" else stock, adapter)
    assert_kernels_match(load_model(adapter, quantization, "float32"), reference=reference)


@pytest.mark.parametrize("kind", ["dense", "moe"])
def test_logits_match_with_a_frozen_adapter_in_an_nf4_base(without_self_check, tmp_path, kind):
    adapter = save_adapter(load_base(get_tiny_checkpoint(kind), "nf4", "float32"), tmp_path)
    with fresh_adapter(load_base(adapter, "nf4", "float32"), LoraSettings(17, 8, "attention+mlp")) as model:
        assert_kernels_match(perturb_adapter(model.eval(), seed=1))


def test_logits_match_when_one_expert_gets_every_token(triton_device, without_self_check):
    model = build_random_model("qwen3_moe", num_experts_per_tok=1, norm_topk_prob=True).to(triton_device)
    model.model.embed_tokens.weight.data[:, 0] = 30
    chosen_experts = set()
    for layer in model.model.layers:
        layer.post_attention_layernorm.weight.data[0] = 1
        layer.mlp.gate.weight.data[2, 0] = 100
        layer.mlp.gate.register_forward_hook(lambda _, __, output: chosen_experts.update(output[2].flatten().tolist()))
    assert_kernels_match(model)
    assert chosen_experts == {2}


def test_a_changed_adapter_reuses_the_steps_and_the_cache_and_is_verified_once(monkeypatch):
    checks, verify_logits = [], model_runner.verify_logits
    monkeypatch.setattr(model_runner, "verify_logits", lambda *arguments: checks.append(verify_logits(*arguments)))
    with fresh_adapter(
        load_base(get_tiny_checkpoint("moe", num_hidden_layers=1, num_experts=3), "nf4", "float32"), ALL_TARGETS_LORA
    ) as model:
        before = generate_tokens(model, batch_size=3, keep_cache=True)
        runner = get_idle_runner(model)
        steps, first_layer = dict(runner._steps), runner.cache.prompts.layers[0]
        after = generate_tokens(perturb_adapter(model, size=0.5), batch_size=3)
        assert before != after == generate_with_pytorch(model)
        assert (runner.uses_triton, runner._steps, len(checks)) == (True, steps, 1)
        assert first_layer.any() and runner.cache.byte_count == 0

        assert generate_tokens(model, batch_size=6) == after, "a reallocated cache must not invalidate the steps"
        assert (runner._steps, len(checks)) == (steps, 1)
        model.get_output_embeddings().weight.data = -model.get_output_embeddings().weight.data
        assert after != generate_tokens(model) == generate_with_pytorch(model)
        assert len(checks) == 2, "a replaced tensor has another address"


def raise_compile_error(*_, **__):
    raise RuntimeError("ptxas failed")


@pytest.mark.parametrize(
    ("name", "inject_fault", "reason"),
    [
        ("multiply_experts", lambda original: lambda *a, **k: original(*a, **k).roll(1, 0), "logits differ"),
        ("attend_to_cache", lambda original: lambda *a: original(*a[:-1], a[-1].clamp(max=1)), "logits differ"),
        ("attend_in_tree", lambda original: lambda *a: original(*a) * torch.nan, "logits differ"),
        ("multiply_linear", lambda _: raise_compile_error, "RuntimeError: ptxas failed"),
    ],
    ids=["wrong-rows", "wrong-only-in-later-steps", "nan", "error"],
)
def test_an_injected_kernel_fault_triggers_the_fallback(triton_device, monkeypatch, capsys, name, inject_fault, reason):
    model = build_random_model("qwen3_moe", num_hidden_layers=1).to(triton_device)
    monkeypatch.setattr(triton_model, name, inject_fault(getattr(triton_model, name)))
    configure_logging()
    assert generate_tokens(model) == generate_tokens(model) == generate_with_pytorch(model)
    (message,) = [line for line in capsys.readouterr().err.splitlines() if "Decoding uses plain PyTorch" in line]
    assert reason in message and not get_idle_runner(model).uses_triton


@pytest.mark.parametrize(("architecture", "settings"), [("mixtral", {}), ("llama", {"use_dora": True})], ids=str)
def test_a_layer_without_a_kernel_falls_back_with_a_reason(triton_device, architecture, settings):
    runner = assert_logits_match(add_lora(build_random_model(architecture).to(triton_device), **settings))
    assert "kernel" in runner.fallback_reason


def test_diverged_weights_raise_an_error_that_is_not_attributed_to_the_kernels(triton_device):
    model = build_random_model("qwen3_moe", num_hidden_layers=1).to(triton_device)
    model.model.layers[0].self_attn.o_proj.weight.data[0, 0] = torch.nan
    with pytest.raises(JacrlError, match="not finite"):
        generate_tokens(model)
    assert "own logits are not finite" in get_idle_runner(model).fallback_reason


def test_an_unknown_kernel_setting_is_rejected(monkeypatch):
    monkeypatch.setenv("JACRL_KERNELS", "cuda")
    with pytest.raises(JacrlError, match="JACRL_KERNELS=cuda: set it to triton or torch"):
        generate_tokens(build_random_model())


@needs_cuda
@pytest.mark.parametrize("kind", ["dense", "moe"])
@pytest.mark.parametrize("quantization", ["none", "nf4"])
def test_bf16_passes_the_self_check_and_matches_within_rounding_on_cuda(kind, quantization):
    with fresh_adapter(load_base(get_tiny_checkpoint(kind), quantization), ALL_TARGETS_LORA) as model:
        assert assert_logits_match(perturb_adapter(model.eval()), tolerance=0.08, row_count=70).uses_triton


@needs_cuda
@pytest.mark.parametrize("filters", [{}, {"top_p": 0.9, "top_k": 50}], ids=str)
def test_graph_replays_give_the_samples_of_the_pytorch_path_on_cuda(filters):
    model, sampling = build_random_model("qwen3_moe").cuda(), Sampling(max_new_tokens=30, temperature=0.8, **filters)
    assert generate_tokens(model, sampling, batch_size=4) == generate_with_pytorch(model, sampling)
    runner = get_idle_runner(model)
    assert runner.uses_triton and all(step._graph for step in runner._steps.values())
