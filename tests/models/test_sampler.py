"""Tokens are drawn from the distribution that transformers' own filters define."""

import numpy as np
import pytest
import torch
from transformers import TemperatureLogitsWarper, TopKLogitsWarper, TopPLogitsWarper

from jacrl.errors import JacrlError
from jacrl.models.inference.sampler import draw_uniforms, sample_tokens
from jacrl.models.sampling import Sampling


def choose_tokens(*arguments):
    return sample_tokens(*arguments)[0].tolist()


@pytest.mark.parametrize("logit_scale", [0.5, 4.0], ids=["flat", "peaked"])
@pytest.mark.parametrize(
    ("temperature", "top_p", "top_k"), [(1.0, 1.0, 0), (0.6, 0.9, 0), (1.3, 0.5, 20), (1.0, 1e-9, 0)]
)
def test_evenly_spaced_uniforms_give_each_token_its_probability(logit_scale, temperature, top_p, top_k):
    logits, count = logit_scale * torch.randn(1, 600, generator=torch.Generator().manual_seed(0)), 2000
    expected = logits
    for warper in (TemperatureLogitsWarper(temperature), TopKLogitsWarper(top_k or 600), TopPLogitsWarper(top_p)):
        expected = warper(None, expected)
    uniforms = (torch.arange(count, dtype=torch.float64) + 0.5) / count
    tokens = choose_tokens(
        Sampling(temperature=temperature, top_p=top_p, top_k=top_k), logits.expand(count, -1), uniforms
    )
    frequencies = torch.tensor(tokens).bincount(minlength=600) / count
    assert (frequencies - expected.softmax(-1)[0]).abs().max() <= 1.01 / count
    assert not frequencies[expected[0].isinf()].any()


def test_extreme_uniforms_never_select_a_token_of_zero_probability():
    logits = torch.tensor([-torch.inf, 1.0, 2.0, -torch.inf]).expand(2, -1)
    assert choose_tokens(Sampling(temperature=1.0), logits, torch.tensor([0, 1 - 2**-53], dtype=torch.float64)) == [
        1,
        2,
    ]


@pytest.mark.parametrize("temperature", [0, 1e-30, 1e-60])
def test_a_near_zero_temperature_is_greedy(temperature):
    logits = torch.tensor([[1.0, 30.0, 2.0]], dtype=torch.bfloat16)
    assert choose_tokens(Sampling(temperature=temperature), logits, torch.tensor([0.99], dtype=torch.float64)) == [1]


def test_uniforms_depend_only_on_the_seed_the_prompt_and_the_index():
    cases = [
        (0, [1, 2], 0),
        (1, [1, 2], 0),
        (0, [1, 3], 0),
        (0, [1, 2], 1),
        (0, [1], 0),
        (0, [1, 0], 0),
        (2**32, [1], 0),
    ]
    assert len({float(draw_uniforms(Sampling(seed=seed), prompt, index)[0]) for seed, prompt, index in cases}) == len(
        cases
    )
    assert np.array_equal(
        draw_uniforms(Sampling(max_new_tokens=9), [1], 0)[:4], draw_uniforms(Sampling(max_new_tokens=4), [1], 0)
    )


@pytest.mark.parametrize(
    ("name", "value"),
    [("max_new_tokens", 0), ("temperature", -1), ("temperature", torch.nan), ("top_p", 0), ("top_k", -1), ("seed", -1)],
)
def test_an_invalid_setting_is_named_in_the_error(name, value):
    with pytest.raises(JacrlError, match=f"{name} is {value}"):
        Sampling(**{name: value})
