import os
import subprocess
import sys

import pytest
import torch
from safetensors.torch import load_file, save_file
from transformers import AutoModelForCausalLM, GenerationConfig, MixtralConfig

from jacrl.errors import JacrlError
from jacrl.io.log import configure_logging
from jacrl.models import fresh_adapter, get_quantization, load_base, load_model, load_tokenizer, loading
from jacrl.models.devices import get_local_device
from jacrl.models.moe.nf4 import NF4Experts
from jacrl.models.storage.checkpoint import write_checkpoint
from tests.models.references import (
    compute_relative_error,
    copy_checkpoint,
    edit_json,
    gradients,
    load_stock_model,
    logits,
    round_experts,
    tokens,
)
from tests.tiny_models import build_tiny_config, get_tiny_checkpoint

EXPERT_WEIGHT = "model.layers.1.mlp.experts.5.up_proj.weight"


def write_modified_checkpoint(tmp_path, change):
    directory = copy_checkpoint(get_tiny_checkpoint("moe"), tmp_path)
    tensors = {name: tensor.clone() for name, tensor in load_file(directory / "model.safetensors").items()}
    change(tensors)
    save_file(tensors, directory / "model.safetensors")
    return directory


@pytest.mark.parametrize("overrides", [{}, {"tie_word_embeddings": True}, {"mlp_only_layers": [0]}], ids=str)
def test_nf4_model_is_the_stock_model_with_rounded_experts(overrides, tmp_path):
    torch.manual_seed(0)
    AutoModelForCausalLM.from_config(build_tiny_config("moe", **overrides)).save_pretrained(tmp_path)
    model = load_model(tmp_path, "nf4", "float32")
    reference = round_experts(load_stock_model(tmp_path).to(model.device))
    assert get_quantization(model) == "nf4" and not model.training
    assert compute_relative_error(logits(model), logits(reference)) < 1e-5
    assert compute_relative_error(logits(model), logits(load_stock_model(tmp_path).to(model.device))) > 1e-3


def test_shards_that_split_an_expert_give_the_same_model(tmp_path):
    directory = copy_checkpoint(get_tiny_checkpoint("moe"), tmp_path)
    tensors = [(name, tensor.clone()) for name, tensor in load_file(directory / "model.safetensors").items()]
    assert EXPERT_WEIGHT in dict(tensors)  # the published layout
    (directory / "model.safetensors").unlink()
    write_checkpoint(directory, reversed(tensors), shard_bytes=80_000)
    assert len(list(directory.glob("*.safetensors"))) > 10
    assert torch.equal(logits(load_model(directory, "nf4")), logits(load_model(get_tiny_checkpoint("moe"), "nf4")))

    (directory / "model-00003.safetensors").unlink()
    with pytest.raises(JacrlError, match=r"model-00003\.safetensors: missing"):
        load_model(directory, "nf4")


def test_experts_take_a_little_over_a_quarter_of_their_bf16_bytes():
    experts = [
        module for module in load_model(get_tiny_checkpoint("moe"), "nf4").modules() if isinstance(module, NF4Experts)
    ]
    assert sum(map(loading.count_weight_bytes, experts)) / (2 * 8 * 3 * 64 * 64 * 2) == (0.5 + 2 / 64) / 2


def test_the_checkpoints_generation_config_is_loaded(tmp_path):
    directory = copy_checkpoint(get_tiny_checkpoint("moe"), tmp_path)
    GenerationConfig(eos_token_id=[2, 0]).save_pretrained(directory)
    assert load_model(directory, "nf4").generation_config.eos_token_id == [2, 0]


def test_weights_left_unquantized_raise_an_error(monkeypatch):
    monkeypatch.setattr(loading, "_load_dense_nf4", lambda base, dtype, _: load_stock_model(base, dtype))
    with pytest.raises(JacrlError, match="some weights were not quantized"):
        load_model(get_tiny_checkpoint("dense"), "nf4")


@pytest.mark.parametrize(
    ("device_gib", "expected_quantization", "expected_message"),
    [(80, "none", "chose bfloat16"), (1, "nf4", "chose NF4")],
)
def test_auto_selects_bf16_if_it_fits_and_logs_the_choice(
    device_gib, expected_quantization, expected_message, monkeypatch, capsys
):
    monkeypatch.setattr(loading, "get_device_gib", lambda _: device_gib)
    configure_logging()
    model = load_model(get_tiny_checkpoint("moe"))
    assert (get_quantization(model), model.dtype) == (expected_quantization, torch.bfloat16)
    captured = capsys.readouterr()
    assert expected_message in captured.err and not captured.out


def test_an_eval_forward_does_not_corrupt_a_dense_nf4_models_gradients():
    base = load_base(get_tiny_checkpoint("dense"), "nf4")
    with fresh_adapter(base) as model:
        before = gradients(model.train(), tokens(20, base.device))
        logits(model.eval())
        torch.testing.assert_close(gradients(model.train(), tokens(20, base.device)), before, rtol=0, atol=0)


@pytest.mark.parametrize("quantization", ["nf4", "none"])
@pytest.mark.parametrize("name", [EXPERT_WEIGHT, "model.norm.weight"])
def test_a_missing_tensor_raises_instead_of_being_initialized(name, quantization, tmp_path):
    with pytest.raises(JacrlError, match=r"lacks model\.|cannot be loaded"):
        load_model(write_modified_checkpoint(tmp_path, lambda tensors: tensors.pop(name)), quantization)


@pytest.mark.parametrize("name", [EXPERT_WEIGHT, "model.layers.1.mlp.experts.8.up_proj.weight"])
def test_an_unexpected_tensor_or_shape_is_named_in_the_error(name, tmp_path):
    with pytest.raises(JacrlError, match=rf"{name} has shape \(32, 64\)"):
        load_model(
            write_modified_checkpoint(tmp_path, lambda tensors: tensors.update({name: torch.zeros(32, 64)})), "nf4"
        )


@pytest.mark.parametrize("quantization", ["nf4", "none"])
def test_a_config_with_fewer_layers_than_the_checkpoint_is_rejected(quantization, tmp_path):
    directory = copy_checkpoint(get_tiny_checkpoint("moe"), tmp_path)
    edit_json(directory / "config.json", num_hidden_layers=1)
    with pytest.raises(JacrlError, match=r"model\.layers\.1\."):
        load_model(directory, quantization)


@pytest.mark.parametrize("quantization", ["nf4", "none"])
def test_a_truncated_checkpoint_raises_a_one_line_error(quantization, tmp_path):
    directory = copy_checkpoint(get_tiny_checkpoint("moe"), tmp_path)
    os.truncate(directory / "model.safetensors", 100_000)
    with pytest.raises(JacrlError, match=r"^[^\n]*cannot be loaded[^\n]*$"):
        load_model(directory, quantization)


def test_unsupported_quantization_is_rejected_before_reading_weights(tmp_path):
    MixtralConfig().save_pretrained(tmp_path)
    with pytest.raises(JacrlError, match=r"only for qwen3_moe.*not mixtral"):
        load_model(tmp_path, "nf4")
    edit_json(tmp_path / "config.json", quantization_config={"quant_method": "fp8"})
    with pytest.raises(JacrlError, match="already quantized"):
        load_model(tmp_path)


def test_an_expert_width_that_is_no_multiple_of_the_nf4_block_is_rejected():
    with pytest.raises(JacrlError, match="width 48: NF4 needs a multiple of 64"):
        load_model(get_tiny_checkpoint("moe", moe_intermediate_size=48), "nf4")


def test_invalid_arguments_raise_specific_errors(tmp_path):
    for arguments, expected_error in [
        ((get_tiny_checkpoint(), "int8"), "quantization 'int8': use auto, nf4, none"),
        ((get_tiny_checkpoint(), "none", torch.float16), "dtype 'float16'"),
        ((tmp_path,), "no config.json"),
        ((tmp_path / "gone",), "not a directory or a hub id"),
        (("",), "model's name is empty"),
    ]:
        with pytest.raises(JacrlError, match=expected_error):
            load_model(*arguments)


def test_tokenizer_gets_a_pad_token_and_must_have_a_chat_template(tmp_path):
    directory = copy_checkpoint(get_tiny_checkpoint(), tmp_path)
    edit_json(directory / "tokenizer_config.json", pad_token=None)
    assert load_tokenizer(directory).pad_token == "<|im_end|>"
    (directory / "chat_template.jinja").unlink()
    with pytest.raises(JacrlError, match="chat template"):
        load_tokenizer(directory)


def test_each_local_rank_selects_its_own_gpu(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 2)
    monkeypatch.setenv("LOCAL_RANK", "1")
    assert get_local_device() == torch.device("cuda", 1)
    monkeypatch.setenv("LOCAL_RANK", "2")
    with pytest.raises(JacrlError, match="rank 2 has no GPU"):
        get_local_device()


def test_estimating_the_target_model_imports_neither_torch_nor_the_hub():
    code = (
        "import sys; from jacrl.models.memory_estimate import TARGET_MODEL, estimate_memory;"
        "estimate_memory(TARGET_MODEL, 24);"
        "print(sorted({'torch', 'huggingface_hub'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "[]\n"
