import copy
import itertools

import pytest
import torch
from datasets import Dataset
from peft import IA3Config, LoraConfig, PeftModel, get_peft_model
from safetensors.torch import load_file, save_file
from trl import GRPOConfig, GRPOTrainer

from jacrl.errors import JacrlError
from jacrl.models import LoraSettings, fresh_adapter, load_base, load_model, load_tokenizer, saved_adapter
from jacrl.models.resolution import resolve_adapter_chain
from tests.models.references import (
    ALL_TARGETS_LORA,
    compute_relative_error,
    edit_json,
    gradients,
    load_stock_model,
    logits,
    perturb_adapter,
    round_experts,
    save_adapter,
    tokens,
)
from tests.tiny_models import get_tiny_checkpoint

ATTENTION_MODULES = {f"self_attn.{name}_proj" for name in "qkvo"}
parametrize_bases = pytest.mark.parametrize(
    ("kind", "quantization"), [("dense", "none"), ("dense", "nf4"), ("moe", "none"), ("moe", "nf4")]
)


def load_tiny_base(kind="moe", quantization="none", dtype="float32"):
    return load_base(get_tiny_checkpoint(kind), quantization, dtype)


def get_trainable_parameters(model):
    return {name: weight for name, weight in model.named_parameters() if weight.requires_grad}


@pytest.mark.parametrize(
    ("kind", "targets", "extra_modules"),
    [
        ("moe", "attention", set()),
        ("moe", "attention+mlp", {"mlp.experts", "mlp.experts.base_layer"}),
        ("dense", "attention+mlp", {"mlp.gate_proj", "mlp.up_proj", "mlp.down_proj"}),
    ],
)
def test_targets_never_include_the_router_or_the_head_and_are_fp32(kind, targets, extra_modules):
    with fresh_adapter(load_tiny_base(kind, "nf4", "bfloat16"), LoraSettings(targets=targets)) as model:
        weights = get_trainable_parameters(model)
        assert {name.split(".", 5)[5].partition(".lora_")[0] for name in weights} == ATTENTION_MODULES | extra_modules
        assert {weight.dtype for weight in weights.values()} == {torch.float32}


def test_a_fresh_adapter_depends_only_on_its_seed():
    base, initial_weights = load_tiny_base(), []
    for seed in (1, 1, 2):
        torch.rand(1)
        state = torch.get_rng_state()
        with fresh_adapter(base, ALL_TARGETS_LORA, seed) as model:
            initial_weights.append(torch.cat([weight.flatten() for weight in get_trainable_parameters(model).values()]))
        assert torch.equal(torch.get_rng_state(), state)
    assert torch.equal(initial_weights[0], initial_weights[1]) and not torch.equal(
        initial_weights[0], initial_weights[2]
    )


@pytest.mark.parametrize("quantization", ["nf4", "none"])
@pytest.mark.parametrize("length", [3, 80])
def test_expert_lora_has_the_loss_and_gradients_of_stock_peft_on_the_stock_model(quantization, length, tmp_path):
    """This is also the test that fails when PEFT changes what `peft_internals` relies on."""
    base = load_tiny_base("moe", quantization)
    save_adapter(base, tmp_path)
    stock = load_stock_model(get_tiny_checkpoint("moe")).to(base.device)
    stock = PeftModel.from_pretrained(
        round_experts(stock) if quantization == "nf4" else stock, tmp_path, is_trainable=True
    )
    ids = tokens(length, base.device)
    with saved_adapter(base, tmp_path, trainable=True) as model:
        model.gradient_checkpointing_enable()
        torch.testing.assert_close(gradients(model.train(), ids), gradients(stock.train(), ids), rtol=1e-4, atol=1e-5)
        with model.disable_adapter(), stock.disable_adapter():
            assert compute_relative_error(logits(model), logits(stock)) < 1e-5


def test_a_saved_adapter_reloads_bit_identically_on_a_bf16_base(tmp_path):
    base = load_tiny_base("moe", "none", "bfloat16")
    with fresh_adapter(base, ALL_TARGETS_LORA) as model:
        perturb_adapter(model).save_pretrained(tmp_path)
        weights, expected = get_trainable_parameters(model), logits(model)
    with saved_adapter(base, tmp_path, trainable=True) as model:
        torch.testing.assert_close(get_trainable_parameters(model), weights, rtol=0, atol=0)
    frozen = load_model(tmp_path, "none")
    assert not get_trainable_parameters(frozen) and torch.equal(logits(frozen), expected)


@parametrize_bases
def test_training_with_stock_trl_keeps_the_adapter_fp32_and_restores_the_base(kind, quantization, tmp_path):
    base = load_tiny_base(kind, quantization, "bfloat16")

    def capture_state():
        modules = [(name, module, module.training, set(vars(module))) for name, module in base.named_modules()]
        hooks = [len(module._forward_hooks) for module in base.modules()]
        return (
            modules,
            hooks,
            list(get_trainable_parameters(base)),
            base.config.to_dict(),
            base.generation_config.to_dict(),
        )

    before, weights, output = capture_state(), copy.deepcopy(base.state_dict()), logits(base)
    arguments = GRPOConfig(
        str(tmp_path / "run"),
        max_steps=1,
        per_device_train_batch_size=2,
        num_generations=2,
        max_completion_length=3,
        beta=0.1,
        bf16=True,
        use_cpu=base.device.type == "cpu",
        save_strategy="no",
        report_to=[],
    )
    with saved_adapter(base, save_adapter(base, tmp_path / "start"), trainable=True) as model:
        initial_weights = copy.deepcopy(get_trainable_parameters(model))
        data, tokenizer = Dataset.from_dict({"prompt": ["walker"]}), load_tokenizer(tmp_path / "start")
        GRPOTrainer(model, lambda **_: [0.0, 1.0], arguments, data, processing_class=tokenizer).train()
        assert get_trainable_parameters(model).keys() == initial_weights.keys()
        for name, weight in get_trainable_parameters(model).items():
            assert weight.dtype == torch.float32 and not torch.equal(weight, initial_weights[name])
            assert torch.equal(model.get_parameter(name.replace(".default.", ".ref.")), initial_weights[name])
    assert capture_state() == before
    torch.testing.assert_close(base.state_dict(), weights, rtol=0, atol=0)
    assert torch.equal(logits(base), output)


@parametrize_bases
def test_an_adapter_can_be_the_base_of_another(kind, quantization, tmp_path):
    plain_base = load_tiny_base(kind, quantization)
    inner_adapter = save_adapter(plain_base, tmp_path / "tuned")
    base, expected = (
        load_base(inner_adapter, quantization, "float32"),
        logits(load_model(inner_adapter, quantization, "float32")),
    )
    assert (
        compute_relative_error(logits(base), expected)
        < 1e-5
        < 1e-2
        < compute_relative_error(logits(plain_base), expected)
    )
    packed = [(name, weight) for name, weight in plain_base.named_parameters() if weight.dtype == torch.uint8]
    assert all(torch.equal(base.get_parameter(name), weight) for name, weight in packed)

    outer_adapter = save_adapter(base, tmp_path / "further", LoraSettings(rank=2), seed=1)
    assert resolve_adapter_chain(outer_adapter) == (str(get_tiny_checkpoint(kind)), [inner_adapter, outer_adapter])
    with saved_adapter(base, outer_adapter) as model:
        assert torch.equal(logits(load_model(outer_adapter, quantization, "float32")), logits(model))
        with model.disable_adapter():  # what TRL takes as the reference of a fresh adapter
            assert compute_relative_error(logits(model), expected) < 1e-5


@pytest.mark.parametrize("kind", ["dense", "moe"])
def test_a_base_adapter_under_bf16_stays_an_exact_branch(kind, tmp_path):
    adapter = save_adapter(load_tiny_base(kind), tmp_path, size=0.01)
    stock, tuned_base = (load_base(name, "none", "bfloat16") for name in (get_tiny_checkpoint(kind), adapter))
    assert all(torch.equal(weight, tuned_base.get_parameter(name)) for name, weight in stock.named_parameters())
    expected = logits(load_model(adapter, "none", "bfloat16"))
    assert compute_relative_error(logits(tuned_base), expected) < compute_relative_error(logits(stock), expected) / 3
    with fresh_adapter(tuned_base, ALL_TARGETS_LORA) as model:
        assert compute_relative_error(logits(model), expected) < compute_relative_error(logits(stock), expected) / 3
        assert any(gradient.any() for gradient in gradients(model, tokens(20, tuned_base.device))[1].values())


def test_an_mlx_adapter_raises_a_specific_error(tmp_path):
    (tmp_path / "adapter_config.json").write_text('{"fine_tune_type": "lora", "lora_parameters": {"rank": 8}}')
    with pytest.raises(JacrlError, match="an MLX adapter"):
        load_model(tmp_path)


def test_a_stock_all_linear_adapter_with_its_router_update_loads_under_nf4(tmp_path):
    stock = round_experts(load_stock_model(get_tiny_checkpoint("moe")))
    stock = perturb_adapter(get_peft_model(stock, LoraConfig(r=2, target_modules="all-linear")))
    stock.save_pretrained(tmp_path)
    for model in (load_model(tmp_path, "nf4", "float32"), load_base(tmp_path, "nf4", "float32")):
        assert compute_relative_error(logits(model), logits(stock.to(model.device))) < 1e-5


def test_an_older_adapter_with_three_modules_per_expert_loads_under_nf4(tmp_path):
    torch.manual_seed(0)
    stock, tensors = round_experts(load_stock_model(get_tiny_checkpoint("moe"))), {}
    for layer, expert, part in itertools.product(range(2), range(8), ("gate", "up", "down")):
        name, a, b = f"model.layers.{layer}.mlp.experts", torch.randn(2, 64) * 0.1, torch.randn(64, 2) * 0.1
        prefix = f"base_model.model.{name}.{expert}.{part}_proj"
        tensors |= {f"{prefix}.lora_A.weight": a, f"{prefix}.lora_B.weight": b}
        stack = stock.get_parameter(f"{name}.{'down' if part == 'down' else 'gate_up'}_proj").data
        stack[expert].split(64)[part == "up"].add_(b @ a, alpha=3)
    save_file(tensors, tmp_path / "adapter_model.safetensors")
    targets, base = ["gate_proj", "up_proj", "down_proj"], str(get_tiny_checkpoint("moe"))
    LoraConfig(r=2, lora_alpha=6, target_modules=targets, base_model_name_or_path=base).save_pretrained(tmp_path)
    for model in (load_model(tmp_path, "nf4", "float32"), load_base(tmp_path, "nf4", "float32")):
        assert compute_relative_error(logits(model), logits(stock.to(model.device))) < 1e-5


def test_nothing_is_merged_or_added_into_packed_experts():
    base = load_tiny_base("moe", "nf4")
    with fresh_adapter(base, ALL_TARGETS_LORA) as model:
        experts = model.get_submodule("base_model.model.model.layers.0.mlp.experts")
        with pytest.raises(JacrlError, match="would erase the training"):
            experts.merge()
    model = get_peft_model(base, LoraConfig(target_modules=["q_proj"], target_parameters=["experts.down_proj"]))
    with pytest.raises((JacrlError, RuntimeError)):
        logits(model)


@pytest.mark.parametrize("overrides", [{"num_hidden_layers": 1}, {"num_hidden_layers": 3}, {"head_dim": 8}], ids=str)
def test_an_adapter_of_another_model_is_rejected_and_the_base_is_restored(overrides, tmp_path):
    save_adapter(load_base(get_tiny_checkpoint("dense", **overrides), "none"), tmp_path)
    base = load_tiny_base("dense")
    before = logits(base)
    with pytest.raises(JacrlError, match="does not fit"), saved_adapter(base, tmp_path):
        pass
    assert torch.equal(logits(base), before)


@pytest.mark.parametrize(
    "change",
    [
        lambda tensors: {name: tensor for name, tensor in tensors.items() if "1.self_attn.q_proj.lora_B" not in name},
        lambda tensors: {name.replace("layers", "blocks"): tensor for name, tensor in tensors.items()},
    ],
    ids=["one missing", "other names"],
)
def test_an_adapter_that_would_load_partially_is_rejected(change, tmp_path):
    weights = save_adapter(load_tiny_base("dense"), tmp_path) / "adapter_model.safetensors"
    save_file(change({name: tensor.clone() for name, tensor in load_file(weights).items()}), weights)
    with pytest.raises(JacrlError, match="does not fit"):
        load_model(tmp_path, "none")


@pytest.mark.parametrize(
    ("settings", "expected_error"),
    [
        ({"bias": "all"}, "rewrites the base's weights"),
        ({"init_lora_weights": "pissa"}, "rewrites the base's weights"),
        ({"use_dora": True}, "it sets use_dora"),
        ({"peft_type": IA3Config().peft_type.value}, "IA3 adapter, not LoRA"),
        ({"base_model_name_or_path": None}, "names no base model"),
        ({"base_model_name_or_path": "/moved/away"}, "correct base_model_name_or_path in"),
    ],
)
def test_adapters_that_cannot_be_a_base_are_rejected(settings, expected_error, tmp_path):
    edit_json(save_adapter(load_tiny_base("dense"), tmp_path) / "adapter_config.json", **settings)
    with pytest.raises(JacrlError, match=expected_error):
        load_base(tmp_path, "none")


def test_invalid_adapter_directories_and_settings_raise_specific_errors(tmp_path):
    base = load_tiny_base("dense")
    with fresh_adapter(base) as model, pytest.raises(JacrlError, match="load_base"), fresh_adapter(model):
        pass
    (save_adapter(base, tmp_path) / "adapter_model.safetensors").write_bytes(b"truncated")
    with pytest.raises(JacrlError, match=r"adapter_model\.safetensors: cannot be read"):
        load_model(tmp_path)
    edit_json(tmp_path / "adapter_config.json", base_model_name_or_path=str(tmp_path))
    with pytest.raises(JacrlError, match="its own base"):
        load_model(tmp_path)
    for settings in ({"rank": 0}, {"targets": "all-linear"}):
        with pytest.raises(JacrlError, match="LoRA"):
            LoraSettings(**settings)
