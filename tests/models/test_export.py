import json

import pytest
import torch
from peft import AutoPeftModelForCausalLM, LoraConfig, PeftModel, get_peft_model
from safetensors.torch import load_file
from transformers import AutoModelForCausalLM, AutoTokenizer
from typer.testing import CliRunner

from jacrl.cli.main import build_app
from jacrl.errors import JacrlError
from jacrl.models import LoraSettings, load_base, load_model
from jacrl.models import export as export_module
from jacrl.models.export import export_adapter
from jacrl.models.storage.checkpoint import Checkpoint, build_empty_model, build_published_layout
from jacrl.models.storage.paging import page_layers
from tests.models.references import compute_relative_error, load_stock_model, logits, perturb_adapter, save_adapter
from tests.tiny_models import get_tiny_checkpoint

parametrize_kinds = pytest.mark.parametrize("kind", ["dense", "moe"])


def save_trained_adapter(tmp_path, kind="dense", **options):
    return save_adapter(load_base(get_tiny_checkpoint(kind), "nf4"), tmp_path / "adapter", **options)


def load_bf16_rounded_model(directory):
    return load_stock_model(directory, torch.bfloat16).float()


@parametrize_kinds
def test_an_adapter_trained_in_nf4_merges_into_the_unquantized_weights(kind, tmp_path):
    adapter = save_trained_adapter(tmp_path, kind)
    result = export_adapter(adapter, tmp_path / "out", merge=True)
    assert 0 < result.error < result.effect / 10 and not result.warning

    merged = AutoModelForCausalLM.from_pretrained(tmp_path / "out")
    expected = (
        PeftModel.from_pretrained(load_bf16_rounded_model(get_tiny_checkpoint(kind)), adapter)
        .merge_and_unload()
        .bfloat16()
    )
    torch.testing.assert_close(merged.state_dict(), expected.state_dict(), rtol=2**-7, atol=1e-6)
    written = load_file(tmp_path / "out/model-00001.safetensors")
    assert written.keys() == load_file(get_tiny_checkpoint(kind) / "model.safetensors").keys()
    assert {tensor.dtype for tensor in written.values()} == {torch.bfloat16}
    assert AutoTokenizer.from_pretrained(tmp_path / "out").chat_template
    assert sorted(path.name for path in tmp_path.iterdir()) == ["adapter", "out"]


def test_tied_embeddings_stay_tied(tmp_path):
    directory = get_tiny_checkpoint("dense", tie_word_embeddings=True)
    export_adapter(save_adapter(load_base(directory, "none"), tmp_path / "adapter"), tmp_path / "out", merge=True)
    merged = load_stock_model(tmp_path / "out")
    assert merged.lm_head.weight is merged.model.embed_tokens.weight


@parametrize_kinds
def test_an_adapter_on_an_adapter_becomes_one_stock_adapter_or_model(kind, tmp_path):
    inner_adapter = save_trained_adapter(tmp_path, kind)
    outer_adapter = save_adapter(
        load_base(inner_adapter, "nf4"), tmp_path / "further", LoraSettings(rank=2, alpha=7), seed=1
    )
    expected = logits(load_model(outer_adapter, "none", "float32")).cpu()
    assert export_adapter(outer_adapter, tmp_path / "joined").error < 1e-5
    combined = AutoPeftModelForCausalLM.from_pretrained(tmp_path / "joined", dtype=torch.float32)
    assert combined.peft_config["default"].base_model_name_or_path == str(get_tiny_checkpoint(kind))
    assert compute_relative_error(logits(combined), expected) < 1e-5
    export_adapter(outer_adapter, tmp_path / "merged", merge=True)
    assert compute_relative_error(logits(load_stock_model(tmp_path / "merged")), expected) < 0.05


def test_the_command_writes_the_adapter_unchanged_with_a_tokenizer(tmp_path):
    adapter, output = save_trained_adapter(tmp_path, "moe"), tmp_path / "out"
    output.mkdir()
    result = CliRunner().invoke(build_app("export"), ["export", str(adapter), "-o", str(output), "--json"])
    report = json.loads(result.stdout)
    assert report["kind"] == "adapter" and report["error"] < 1e-5 < report["effect"]
    assert (output / "adapter_model.safetensors").read_bytes() == (adapter / "adapter_model.safetensors").read_bytes()
    assert AutoTokenizer.from_pretrained(output).chat_template


def test_merging_an_untrained_adapter_warns(tmp_path):
    arguments = ["export", str(save_trained_adapter(tmp_path, size=0)), "-o", str(tmp_path / "out"), "--merge"]
    assert "has not been trained" in CliRunner().invoke(build_app("export"), arguments).stderr


def test_a_merge_that_loses_most_of_the_update_to_rounding_is_rejected(tmp_path):
    with pytest.raises(JacrlError, match="export it without --merge"):
        export_adapter(save_trained_adapter(tmp_path, size=1e-6), tmp_path / "out", merge=True)
    assert not (tmp_path / "out").exists()


def test_a_merged_generation_config_has_the_end_of_turn_token_and_enables_sampling(tmp_path):
    adapter = save_adapter(load_base(get_tiny_checkpoint("dense", eos_token_id=0), "none"), tmp_path / "adapter")
    export_adapter(adapter, tmp_path / "out", merge=True)
    config = load_stock_model(tmp_path / "out").generation_config
    assert (config.eos_token_id, config.do_sample, config.repetition_penalty) == ([2, 0], True, 1.0)


def test_a_merge_with_wrong_logits_writes_no_output(tmp_path, monkeypatch):
    write = export_module._write_merged
    monkeypatch.setattr(export_module, "_write_merged", lambda weights, _, staging: write(weights, [], staging))
    with pytest.raises(JacrlError, match="nothing was written"):
        export_adapter(save_trained_adapter(tmp_path), tmp_path / "out", merge=True)
    assert [path.name for path in tmp_path.iterdir()] == ["adapter"]


def test_a_file_written_to_the_output_directory_during_the_export_is_not_replaced(tmp_path, monkeypatch):
    output = tmp_path / "out"
    output.mkdir()
    monkeypatch.setattr(export_module, "_require_disk_space", lambda *_: (output / "notes.txt").touch())
    with pytest.raises(JacrlError, match="already exists"):
        export_adapter(save_trained_adapter(tmp_path), output, merge=True)
    assert [path.name for path in output.iterdir()] == ["notes.txt"]


def test_invalid_arguments_are_rejected_and_nothing_is_overwritten(tmp_path):
    adapter = save_trained_adapter(tmp_path, size=float("nan"))
    on_head = get_peft_model(load_stock_model(get_tiny_checkpoint()), LoraConfig(target_modules=["lm_head"]))
    perturb_adapter(on_head).save_pretrained(tmp_path / "head", save_embedding_layers=False)
    for source, output, expected_error in [
        (adapter, adapter, "already exists"),
        (get_tiny_checkpoint(), tmp_path / "out", "give the adapter directory"),
        (adapter, tmp_path / "out", "training diverged"),
        (tmp_path / "head", tmp_path / "out", "lm_head is not plain LoRA"),
    ]:
        with pytest.raises(JacrlError, match=expected_error):
            export_adapter(source, output, merge=True)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["adapter", "head"]


def test_a_paged_model_gives_the_stock_logits_and_loads_one_layer_at_a_time():
    stock = load_stock_model(get_tiny_checkpoint("moe"))
    model = build_empty_model(stock.config, torch.float32)
    page_layers(model, Checkpoint(str(get_tiny_checkpoint("moe")), build_published_layout(model)).read)
    loaded_layers = []
    for layer in model.model.layers:
        layer.mlp.register_forward_hook(
            lambda *_: loaded_layers.append(
                [other_layer.mlp.experts.down_proj.untyped_storage().nbytes() > 4 for other_layer in model.model.layers]
            )
        )
    assert compute_relative_error(logits(model), logits(stock)) < 1e-6
    assert loaded_layers == [[True, False], [False, True]]
