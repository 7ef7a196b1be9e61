"""Chat templates and architectures other than the target's."""

import shutil

import pytest
import torch
from transformers import AutoConfig, AutoModelForCausalLM, AutoModelForImageTextToText

from jacrl.config.loader import read_config
from jacrl.evaluation import load_evaluation
from jacrl.ladder.folder import open_run
from jacrl.ladder.plan import plan_ladder
from jacrl.ladder.runner import run_ladder
from jacrl.models import load_base, load_model, load_tokenizer
from jacrl.models.export import export_adapter
from jacrl.models.generate import encode_prompt
from jacrl.training.sft import NO_LOSS, encode_example
from tests.ladder.tiny_runs import TASKS, write_config
from tests.models.references import compute_relative_error, logits
from tests.tiny_models import get_tiny_checkpoint, tiny_tokenizer

TURNS = "{% for m in messages %}CHECK<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>\n{% endfor %}"
PROMPT = "{% if add_generation_prompt %}<|im_start|>assistant\nSUFFIX{% endif %}"
SWITCH = "{% if enable_thinking is defined and not enable_thinking %}<think>\n\n</think>\n\n{% endif %}"
HYBRID_SIZES = {
    "vocab_size": 259,
    "hidden_size": 64,
    "intermediate_size": 128,
    "num_hidden_layers": 2,
    "head_dim": 16,
    "num_attention_heads": 4,
    "num_key_value_heads": 2,
    "layer_types": ["linear_attention", "full_attention"],
    "linear_key_head_dim": 16,
    "linear_value_head_dim": 16,
    "linear_num_key_heads": 2,
    "linear_num_value_heads": 4,
    "moe_intermediate_size": 64,
    "shared_expert_intermediate_size": 64,
    "num_experts": 4,
    "num_experts_per_tok": 2,
    "initializer_range": 0.1,
    "pad_token_id": 0,
    "eos_token_id": 2,
}
VISION_SIZES = {"depth": 1, "hidden_size": 32, "intermediate_size": 32, "num_heads": 2, "out_hidden_size": 64}


def save_with_template(directory, check="", suffix=""):
    shutil.copytree(get_tiny_checkpoint(), directory)
    (directory / "chat_template.jinja").write_text(TURNS.replace("CHECK", check) + PROMPT.replace("SUFFIX", suffix))
    return directory


@pytest.mark.parametrize("suffix", ["<think>\n", SWITCH], ids=["always open", "switch"])
def test_thinking_is_off_unless_asked_and_sft_teaches_a_closed_block(tmp_path, suffix):
    directory = save_with_template(tmp_path / "model", suffix=suffix)
    direct, reasoning = load_tokenizer(directory), load_tokenizer(directory, thinking=True)
    assert direct.decode(encode_prompt(direct, TASKS[0].messages)).endswith("<think>\n\n</think>\n\n")
    assert "</think>" not in reasoning.decode(encode_prompt(reasoning, TASKS[0].messages))
    example = encode_example(direct, TASKS[0], "x;")
    assert direct.decode(example["input_ids"]).endswith("assistant\n<think>\n\n</think>\n\nx;<|im_end|>")
    assert direct.decode([token for token in example["labels"] if token != NO_LOSS]).endswith(
        "</think>\n\nx;<|im_end|>"
    )


def test_a_template_without_a_system_role_gets_the_text_in_the_user_turn(tmp_path):
    check = "{% if m.role == 'system' %}{{ raise_exception('System role not supported') }}{% endif %}"
    tokenizer, (system, user) = load_tokenizer(save_with_template(tmp_path / "model", check)), TASKS[0].messages
    assert f"user\n{system['content']}\n\n{user['content']}" in tokenizer.decode(
        encode_prompt(tokenizer, [system, user])
    )


@pytest.mark.parametrize("model_type", ["qwen3_next", "qwen3_5", "qwen3_5_moe"])
def test_a_hybrid_model_loads_trains_every_layer_and_exports(tmp_path, model_type):
    torch.manual_seed(0)
    if model_type == "qwen3_next":
        model = AutoModelForCausalLM.from_config(AutoConfig.for_model(model_type, **HYBRID_SIZES))
    else:
        sizes = {key: value for key, value in HYBRID_SIZES.items() if "moe" in model_type or "expert" not in key}
        config = AutoConfig.for_model(model_type, text_config=sizes, vision_config=VISION_SIZES)
        model = AutoModelForImageTextToText.from_config(config)
    for part in (model, tiny_tokenizer()):
        part.save_pretrained(tmp_path / "model")
    exact = logits(load_base(tmp_path / "model", "auto", "float32"))
    assert 0 < compute_relative_error(logits(load_base(tmp_path / "model", "nf4", "float32")), exact) < 0.5

    settings = {"output_dir": str(tmp_path / "run"), "quantization": "nf4", "rungs": [1], "conditions": ["sft_grpo"]}
    settings |= {"sft": {"max_steps": 2}, "grpo": {"max_steps": 1}, "eval": {"limit": 1}}
    run_ladder(plan_ladder(read_config(write_config(tmp_path, tmp_path / "model"), settings)), report=False)
    cell = open_run(tmp_path / "run").cells()[-1]
    assert load_evaluation(cell.eval_dir).finished
    trained = load_model(cell.adapter_dir, "none", "float32")
    moved = {
        name.split("layers.")[1][0] for name, weight in trained.named_parameters() if "lora_B" in name and weight.any()
    }
    assert moved == {"0", "1"}
    export_adapter(cell.adapter_dir, tmp_path / "merged", merge=True)
    merged = AutoModelForCausalLM.from_pretrained(tmp_path / "merged", dtype=torch.float32)
    assert (
        compute_relative_error(logits(merged), logits(trained).cpu())
        < compute_relative_error(exact, logits(trained)) / 4
    )
