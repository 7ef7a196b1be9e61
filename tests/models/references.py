"""Independent references for the model tests: stock transformers, PEFT and bitsandbytes."""

import json
import os
import shutil
from pathlib import Path

import pytest
import torch
from bitsandbytes.functional import dequantize_4bit, quantize_4bit
from transformers import AutoModelForCausalLM

from jacrl.models import LoraSettings, fresh_adapter

needs_cuda = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA GPU")
needs_real_width = pytest.mark.skipif(not os.environ.get("JACRL_REAL_WIDTH"), reason="set JACRL_REAL_WIDTH=1")
ALL_TARGETS_LORA = LoraSettings(rank=3, alpha=5, targets="attention+mlp")  # an odd rank, and a scale that is not 1


def tokens(length, device="cpu", seed=0):
    return torch.randint(3, 259, (1, length), generator=torch.Generator().manual_seed(seed)).to(device)


@torch.no_grad()
def logits(model, length=80):
    return model(input_ids=tokens(length, model.device)).logits


def load_stock_model(directory, dtype=torch.float32):
    return AutoModelForCausalLM.from_pretrained(directory, dtype=dtype)


def round_experts(model):
    """Quantize and dequantize each expert's weights with bitsandbytes."""
    for name, stack in model.named_parameters():
        if ".experts." in name:
            for matrix in stack.data:
                matrix.copy_(dequantize_4bit(*quantize_4bit(matrix, blocksize=64, quant_type="nf4")))
    return model


def perturb_adapter(model, seed=0, size=0.05):
    """Simulate training by randomizing the LoRA B factors."""
    generator = torch.Generator().manual_seed(seed)
    for name, weight in model.named_parameters():
        if "lora_B.default" in name:
            weight.data.copy_(torch.randn(weight.shape, generator=generator) * size)
    return model


def save_adapter(base, directory, lora=ALL_TARGETS_LORA, seed=0, size=0.05):
    with fresh_adapter(base, lora, seed) as model:
        perturb_adapter(model, seed, size).save_pretrained(directory, save_embedding_layers=False)
    return directory


def gradients(model, ids):
    """Return the loss and each trainable weight's gradient."""
    model.zero_grad()
    loss = model(input_ids=ids, labels=ids).loss
    loss.backward()
    return loss.detach(), {name: weight.grad for name, weight in model.named_parameters() if weight.requires_grad}


def compute_relative_error(actual, expected):
    return ((actual.float() - expected.float()).norm() / expected.float().norm()).item()


def copy_checkpoint(directory, tmp_path):
    return Path(shutil.copytree(directory, tmp_path / "copy"))


def edit_json(path, **changes):
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))
