"""Compare one pass over a prefix tree with a separate pass over each row."""

import random

import pytest
import torch
from trl.trainer.utils import add_fused_lm_head

from jacrl.models.attention import ARCHITECTURES
from jacrl.training.shared_prefix.forward import score_rows
from jacrl.training.shared_prefix.prefix_tree import PrefixTree
from tests.models.random_model import build_random_model


def draw_rows(seed, max_length):
    """Return rows whose completions branch at any depth, so that the tree spans several blocks."""
    rng, rows = random.Random(seed), []
    for prompt in [(5,), (5, 6, 7), tuple(rng.choices(range(200), k=20))]:
        completions = [()]
        for _ in range(rng.randint(5, 9)):
            prefix = rng.choice(completions)[: rng.randint(0, max_length)]
            completions.append((*prefix, *rng.choices(range(3), k=rng.randint(0, max_length)))[:max_length])
        rows += [(prompt, completion) for completion in [*completions, completions[-1]]]
    return rng.sample(rows, len(rows))


@pytest.mark.parametrize(("seed", "architecture"), list(enumerate(ARCHITECTURES)))
def test_log_probabilities_and_gradients_match_a_separate_pass_per_row(seed, architecture):
    model, rows, width = build_random_model(architecture), draw_rows(seed, max_length=100), 100
    weights = torch.randn(len(rows), width)
    expected = torch.zeros(len(rows), width)
    for row, (prompt, completion) in enumerate(rows):
        logits = model(torch.tensor([prompt + completion])).logits[0, len(prompt) - 1 : -1]
        expected[row, : len(completion)] = logits.log_softmax(-1)[range(len(completion)), list(completion)]
    add_fused_lm_head(model)
    actual = score_rows(model, model, rows, width, 1.0).log_probs_BT
    torch.testing.assert_close(actual, expected, atol=1e-4, rtol=0)
    gradients, references = (
        torch.autograd.grad((x * weights).sum(), list(model.parameters())) for x in (actual, expected)
    )
    for gradient, reference in zip(gradients, references, strict=True):
        assert (gradient - reference).abs().max() <= 1e-4 * reference.abs().max()


@pytest.mark.parametrize(("dtype", "tolerance"), [(torch.float32, 1e-5), (torch.bfloat16, 2e-2)])
def test_the_cpu_head_matches_trls_fused_head(monkeypatch, dtype, tolerance):
    monkeypatch.setattr("jacrl.models.cpu.head._LOGITS_PER_TILE", 259 * 7)
    model, rows = build_random_model().to(dtype), draw_rows(0, max_length=10)
    model.lm_head.requires_grad_(False)
    add_fused_lm_head(model, temperature=0.6, outputs=("log_probs", "entropy"))
    cpu_scores, fused_scores = (
        score_rows(model, model, rows, 10, 0.6, entropy_gradient=fused) for fused in (False, True)
    )
    torch.testing.assert_close(cpu_scores[:2], fused_scores[:2], atol=10 * tolerance, rtol=0)
    weight, weights = model.model.embed_tokens.weight, torch.randn(len(rows), 10)
    (actual,), (expected,) = (
        torch.autograd.grad((x.log_probs_BT * weights).sum(), weight) for x in (cpu_scores, fused_scores)
    )
    assert (actual - expected).abs().max() <= tolerance * expected.abs().max()


def test_a_prompt_an_identical_completion_and_a_common_prefix_each_appear_once():
    prompt = (1, 2, 3)
    tree = PrefixTree([(prompt, (7, 9)), (prompt, (7, 8)), ((4,), (7,)), (prompt, (7, 9))], torch.device("cpu"))
    assert tree.tokens == [1, 2, 3, 7, 8, 9, 4, 7]
    assert tree.positions == [0, 1, 2, 3, 4, 4, 0, 1]
    assert tree.row_counts == [3, 3, 3, 3, 1, 2, 1, 1]
    assert tree.scored_at == [2, 3, 3, 6], "of a prompt, only the last token needs logits"


def test_the_model_is_restored_after_a_failed_pass():
    model = build_random_model()
    add_fused_lm_head(model)
    backbone = model.model
    with pytest.raises(IndexError):
        score_rows(model, model, [((10**6,), (1,))], 1, 1.0)
    assert model.model is backbone
    assert model.config._attn_implementation == "sdpa"
