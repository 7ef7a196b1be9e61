import argparse
import json

import pytest
import torch
from benchmarks import gpu

from jacrl.errors import JacrlError


def run_benchmark(*flags):
    parser = argparse.ArgumentParser()
    gpu.add_arguments(parser)
    return json.loads(json.dumps(gpu.run(parser.parse_args(flags))))


def test_every_arm_and_phase_runs_at_the_tiny_size():
    metrics = run_benchmark("--size", "tiny")
    for arm in ("nf4", "bf16"):
        assert metrics[arm]["sft"]["seconds"] > 0
        assert 0 < metrics[arm]["grpo"]["generation_seconds"] < metrics[arm]["grpo"]["seconds"]
        assert metrics[arm]["grpo"]["log_prob_gap"] < 0.1
        assert 6 < metrics[arm]["decode_8"]["experts_hit"]["mean"] <= 8  # uniform routing of 16 pairs gives 7.2
    assert metrics["nf4"]["weights_gib"] < metrics["bf16"]["weights_gib"] / 2
    assert "seconds" in metrics["stock"]["grpo_checkpointing"] and metrics["ratio"] > 0
    assert metrics["grpo_fits_24_gib"] is None  # measured only at the real size


def test_ratio_uses_the_fastest_successful_stock_configuration(monkeypatch):
    results = {None: {"seconds": 2}, "grpo_checkpointing": {"seconds": 14}, "grpo_no_checkpointing": {"seconds": 10}}
    monkeypatch.setattr(gpu, "time_grpo", lambda base, workload, configuration=None: dict(results[configuration]))
    assert run_benchmark("--size", "tiny", "--arms", "bf16", "stock")["ratio"] == 5
    del results["grpo_no_checkpointing"]
    assert run_benchmark("--size", "tiny", "--arms", "bf16", "stock")["ratio"] == 7


def test_out_of_memory_and_timeout_are_reported_without_a_ratio(monkeypatch):
    def raise_out_of_memory(*_):
        raise torch.OutOfMemoryError

    for phase in ("time_decode", "time_sft", "time_grpo"):
        monkeypatch.setattr(gpu, phase, raise_out_of_memory)
    out_of_memory, timed_out = run_benchmark("--size", "tiny"), run_benchmark("--size", "tiny", "--seconds", "0")
    assert (out_of_memory["nf4"]["grpo"]["failed"], out_of_memory["ratio"]) == ("out of memory", None)
    assert (timed_out["bf16"]["sft"]["skipped"], timed_out["ratio"]) == ("out of time; raise --seconds", None)


@pytest.mark.skipif(torch.cuda.is_available(), reason="a GPU is present")
def test_real_size_is_rejected_without_a_gpu():
    with pytest.raises(JacrlError, match="needs a CUDA GPU"):
        run_benchmark()
