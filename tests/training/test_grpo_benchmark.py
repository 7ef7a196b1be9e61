"""The GRPO benchmark runs both trainers and both rewards, at a tiny size."""

import argparse
from types import SimpleNamespace

import pytest
from benchmarks import grpo

from jacrl.errors import JacrlError
from tests.tiny_models import get_tiny_checkpoint


def run_benchmark(*flags):
    parser = argparse.ArgumentParser()
    grpo.add_arguments(parser)
    return grpo.run(parser.parse_args(["--model", str(get_tiny_checkpoint()), "--max-completion-length", "2", *flags]))


def test_time_is_attributed_to_the_correct_phase_and_trainer(monkeypatch, tasks):
    """On a fake clock, stock TRL takes 70 s to generate and 20 s for its update, and jacrl 10 s and 5 s."""
    shortest_tasks = grpo.TaskSet(sorted(tasks.split("train"), key=lambda task: len(task.visible_template))[:3])
    monkeypatch.setattr(grpo, "load_tasks", lambda split: shortest_tasks)
    elapsed = [0.0]
    monkeypatch.setattr(grpo, "time", SimpleNamespace(perf_counter=lambda: elapsed[0]))

    def patch_trainer_durations(name, generation_seconds, update_seconds):
        class TimedTrainer(getattr(grpo, name)):
            def _generate_and_score_completions(self, inputs):
                elapsed[0] += generation_seconds
                return super()._generate_and_score_completions(inputs)

            def compute_loss(self, *arguments, **options):
                elapsed[0] += update_seconds
                return super().compute_loss(*arguments, **options)

        monkeypatch.setattr(grpo, name, TimedTrainer)

    patch_trainer_durations("GRPOTrainer", 70, 20)
    patch_trainer_durations("SharedPromptGRPOTrainer", 10, 5)
    result = run_benchmark("--steps", "1", "--gpu-head", "--dtype", "float32")
    assert result["short"]["prompt_tokens"] < result["long"]["prompt_tokens"]
    assert [result["typical"]["jacrl"][phase] for phase in ("generation", "grading", "update")] == [10, 0, 5]
    assert result["ratio"] == 6


def test_zero_steps_is_rejected():
    with pytest.raises(JacrlError, match="--steps"):
        run_benchmark("--steps", "0")
