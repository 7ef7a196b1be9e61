"""Compare the decoder's logits with whole forward passes of the model."""

import random

import numpy as np
import torch
from peft import LoraConfig, get_peft_model

from jacrl.models.inference.batch import Row
from jacrl.models.inference.kv_cache import CacheShape
from jacrl.models.inference.model_runner import acquire_runner
from jacrl.models.sampling import Sampling


def add_lora(model, **settings):
    targets = (
        ["q_proj", "v_proj", "o_proj", "down_proj"] if model.config.model_type == "llama" else ["q_proj", "k_proj"]
    )
    return get_peft_model(model, LoraConfig(r=4, target_modules=targets, init_lora_weights=False, **settings)).eval()


def draw_prompts(count, seed=0):
    rng = random.Random(seed)
    return [rng.choices(range(256), k=rng.randint(1, 30)) for _ in range(count)]


@torch.no_grad()
def compute_last_logits(model, tokens):
    return model(input_ids=torch.tensor([tokens], device=model.device)).logits[0, -1]


def assert_logits_match(model, seed=0, tolerance=1e-4, reference=None, row_count=13):
    """Decode random tokens after ragged prompts, while rows finish, move and are refilled. Return the runner."""
    rng, prompts = random.Random(seed), [tuple(prompt) for prompt in draw_prompts(3, seed)]

    def assert_close(actual, sequences):
        expected = torch.stack([compute_last_logits(reference or model, sequence) for sequence in sequences])
        errors = (actual - expected.to(actual.device)).abs().amax(dim=1)
        error = (
            errors.max() if actual.dtype == torch.float32 or "moe" not in model.config.model_type else errors.median()
        )
        assert error < tolerance * expected.abs().max()

    with acquire_runner(model, prompts[0]) as runner, runner.enter_inference_context():
        runner.cache.reserve(CacheShape(3, 30, row_count, 5))
        assert_close(runner.prefill(prompts, 0), prompts)
        rows = [(slot, []) for slot in rng.choices(range(3), weights=(10, 2, 1), k=row_count)]
        for _ in range(4):
            rows = [(slot, [*completion, rng.randrange(256)]) for slot, completion in rows]
            inputs = [Row(tokens[-1], len(tokens) - 1, slot, len(prompts[slot])) for slot, tokens in rows]
            runner.decode(inputs, Sampling(), np.zeros((len(rows), 1)))
            assert_close(runner.latest_logits, [[*prompts[slot], *tokens] for slot, tokens in rows])
            refilled, finished = rng.sample(range(len(rows) - 1), 2)
            rows[refilled] = rng.randrange(3), []
            runner.cache.completions.move_slots({finished: len(rows) - 1}, 5)
            rows[finished] = rows.pop()
    return runner
