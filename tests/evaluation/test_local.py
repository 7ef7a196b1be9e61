import shutil

import pytest
import torch

from jacrl import JacrlError
from jacrl.evaluation import EvalOptions, evaluate, local
from jacrl.evaluation.evaluator import build_default_directory
from jacrl.evaluation.local import LocalSource
from tests.evaluation.fakes import TASKS, ScriptedSource
from tests.tiny_models import get_tiny_checkpoint

OPTIONS = EvalOptions(max_new_tokens=26, samples=3, temperature=1.0)


def test_resume_gives_the_same_answers_and_preserves_the_global_rng_state(tmp_path, grader):
    source = LocalSource.from_name(get_tiny_checkpoint(), "none", batch_size=4)
    source.describe_environment()
    rng_state = torch.get_rng_state()
    reference = evaluate(source, TASKS, tmp_path, grader, OPTIONS)
    assert torch.equal(torch.get_rng_state(), rng_state)
    assert len({answer.completion for answer in reference.get_sampled_answers()}) > len(TASKS)
    assert (
        reference.summary()["generalize"].truncated
        == sum(answer.truncated for answer in reference.get_greedy_answers("generalize"))
        > 0
    )
    lines = (tmp_path / "answers.jsonl").read_text().splitlines(keepends=True)
    (tmp_path / "answers.jsonl").write_text("".join(lines[:10] + lines[16:20]))
    assert evaluate(source, TASKS, tmp_path, grader, OPTIONS).answers == reference.answers


def test_identity_depends_on_the_content_of_the_weights(tmp_path):
    directory = shutil.copytree(get_tiny_checkpoint(), tmp_path / "model")
    before = LocalSource.from_name(directory).identity
    weights = (directory / "model.safetensors").read_bytes()
    (directory / "model.safetensors").write_bytes(weights)
    assert LocalSource.from_name(directory).identity == before
    (directory / "model.safetensors").write_bytes(weights[:-4] + b"else")
    assert LocalSource.from_name(directory).identity != before


def test_missing_model_is_rejected_before_loading(tmp_path):
    with pytest.raises(JacrlError, match="not a directory or a hub id"):
        LocalSource.from_name(tmp_path / "absent")


def test_eval_resumes_with_the_same_weights_at_another_path(tmp_path, grader):
    options, copied_model = EvalOptions(26), shutil.copytree(get_tiny_checkpoint(), tmp_path / "moved")
    first = evaluate(LocalSource.from_name(get_tiny_checkpoint()), TASKS, tmp_path / "eval", grader, options)
    assert evaluate(LocalSource.from_name(copied_model), TASKS, tmp_path / "eval", grader).answers == first.answers


def test_a_finished_eval_is_not_reused_for_another_hub_revision(tmp_path, grader, monkeypatch):
    monkeypatch.setattr(local, "read_model_config", lambda _: {})

    def make_source(revision):
        monkeypatch.setattr(local, "get_hub_revision", lambda _: revision)
        return ScriptedSource(identity=dict(LocalSource.from_name("org/model").identity))

    first, second = make_source("aaa"), make_source("bbb")
    evaluate(first, TASKS, tmp_path, grader)
    with pytest.raises(JacrlError, match="revision was 'aaa', now 'bbb'"):
        evaluate(second, TASKS, tmp_path, grader)
    assert build_default_directory(first, TASKS, grader, OPTIONS) != build_default_directory(
        second, TASKS, grader, OPTIONS
    )
