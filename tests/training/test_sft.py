import pytest
import torch
from torch.nn.functional import cross_entropy

from jacrl import JacrlError
from tests.ladder.tiny_runs import TASKS
from tests.tiny_models import tiny_tokenizer
from tests.training.tiny_training import build_run, get_cell, open_adapted_model, train_run

EXAMPLES = [(TASKS[0], TASKS[0].answer), (TASKS[1], "return n + n + n;  # a longer answer than the first")]


@pytest.mark.parametrize("micro_batch_size", [1, 2])
def test_loss_is_the_mean_over_answer_and_eos_tokens(tmp_path, micro_batch_size):
    tokenizer, losses = tiny_tokenizer(), []
    with open_adapted_model("moe") as model:
        for task, answer in EXAMPLES:
            prompt = tokenizer.apply_chat_template(task.messages, add_generation_prompt=True, tokenize=False)
            ids = torch.tensor(tokenizer.encode(prompt + answer + tokenizer.eos_token))
            losses += cross_entropy(model(ids[None]).logits[0, :-1], ids[1:], reduction="none")[-len(answer) - 1 :]
        outcome = train_run(
            build_run(tmp_path, model, 1, examples=EXAMPLES, sft={"micro_batch_size": micro_batch_size})
        )
    assert outcome["final_loss"] == pytest.approx(torch.stack(losses).mean().item(), rel=1e-5)


def test_no_logits_are_kept_for_prompt_tokens(tmp_path):
    saved_shapes = []
    with (
        open_adapted_model() as model,
        torch.autograd.graph.saved_tensors_hooks(lambda t: saved_shapes.append(t.shape) or t, lambda t: t),
    ):
        vocabulary = model.config.vocab_size
        heads = []
        model.get_output_embeddings().register_forward_hook(lambda *_: heads.append(1))
        train_run(build_run(tmp_path, model, 1, examples=EXAMPLES[:1]))
    assert saved_shapes and not heads and not [shape for shape in saved_shapes if shape[-1:] == (vocabulary,)]


def test_small_updates_survive_on_a_quantized_bf16_model(tmp_path):
    settings = {"dtype": "bfloat16", "activation_checkpointing": True, "sft": {"learning_rate": 1e-6}}
    with open_adapted_model("moe", "nf4", "bfloat16") as model:
        before = {name: weight.detach().clone() for name, weight in model.named_parameters() if weight.requires_grad}
        train_run(build_run(tmp_path, model, 2, examples=EXAMPLES, **settings))
        moved = torch.cat([(model.get_parameter(name) != weight).flatten() for name, weight in before.items()])
    assert moved.float().mean() > 0.9


@pytest.mark.parametrize(
    ("examples", "steps", "settings", "expected_error"),
    [
        (EXAMPLES, 1, {"max_length": 100}, r"example for times_3 has \d+ tokens, over sft.max_length = 100"),
        ([(TASKS[0], "x" * 9000)], 1, {"max_length": 10**4}, "the model has 8192"),
        ([*EXAMPLES, (TASKS.split("dev")[0], "x")], 1, {}, "is a dev task"),
        ([(TASKS.split("holdout")[0], "x")], 1, {}, "is a holdout task"),
        (EXAMPLES, 1, {"warmup_steps": 5}, "did not move"),
    ],
)
def test_training_that_would_mislead_is_an_error(tmp_path, examples, steps, settings, expected_error):
    with open_adapted_model() as model, pytest.raises(JacrlError, match=expected_error):
        train_run(build_run(tmp_path, model, steps, examples=examples, sft=settings))


@pytest.mark.parametrize(("dtype", "trainable"), [(torch.float32, False), (torch.bfloat16, True)])
def test_frozen_or_rounded_adapter_is_an_error(tmp_path, dtype, trainable):
    with open_adapted_model() as model, pytest.raises(JacrlError, match="trainable and in fp32"):
        for weight in filter(lambda weight: weight.requires_grad, model.parameters()):
            weight.data, weight.requires_grad = weight.data.to(dtype), trainable
        train_run(build_run(tmp_path, model, 1, examples=EXAMPLES))


def test_loss_that_is_not_a_number_stops_training_before_it_is_saved(tmp_path):
    with open_adapted_model() as model, pytest.raises(JacrlError, match="the loss is nan at step 1"):
        next(weight for weight in model.parameters() if weight.requires_grad).data.fill_(torch.nan)
        train_run(build_run(tmp_path, model, 1, examples=EXAMPLES))
    assert get_cell(tmp_path, "sft").outputs.find_latest() is None
