"""Kills, full disks, shared folders and several ranks. ``JACRL_KILLS=20`` gives the long form of the first test."""

import os
import random
import signal
import socket
from pathlib import Path

import pytest
import torch

from jacrl import JacrlError
from jacrl.ladder.folder import open_run
from tests.ladder.processes import Kill, start_ladder, wait_for_exit
from tests.ladder.tiny_runs import read_results


def test_killed_ladder_ends_as_an_uninterrupted_one(config_file, reference_run, tmp_path):
    run, log, rng = tmp_path / "run", tmp_path / "log", random.Random(0)
    argv = ["--config", str(config_file), "--output_dir", str(run)]
    kills = [
        Kill("base/eval/answers", 2),
        Kill("sft/checkpoints/checkpoint-4/trainer_state"),
        Kill("sft_grpo/checkpoints/checkpoint-4/.complete"),
        Kill("sft_grpo/.adapter.tmp", 2),
    ]
    kills += [Kill("", rng.randint(1, 14)) for _ in range(int(os.environ.get("JACRL_KILLS", "0")))]
    for kill in kills:
        assert wait_for_exit(start_ladder(argv, log, kill)) == -signal.SIGKILL, f"{kill}\n{log.read_text()}"
        assert "running" not in {cell.state() for cell in open_run(run).cells()}
    assert wait_for_exit(start_ladder(argv, log)) == 0, log.read_text()

    assert read_results(run) == read_results(reference_run)
    assert "resuming from step 2 of 4" in log.read_text() and "resuming from step 4 of 4" in log.read_text()
    assert {path.name for path in run.glob("**/checkpoints/checkpoint-*")} == {"checkpoint-4"}


def test_full_disk_costs_only_the_steps_since_the_last_checkpoint(recipe, reference_run, tmp_path, monkeypatch, capsys):
    save = torch.save

    def save_to_full_disk(content, path):
        if "sft_grpo/checkpoints/checkpoint-4" in str(path):
            Path(path).write_bytes(b"PK")
            raise RuntimeError("[enforce fail at inline_container.cc:672] . unexpected pos 64 vs 0")  # as torch does
        save(content, path)

    monkeypatch.setattr(torch, "save", save_to_full_disk)
    with pytest.raises(
        JacrlError, match=r"1 of 4 cells failed.*\n.*sft_grpo: .*checkpoints: cannot write .* free some disk space"
    ):
        recipe("ladder", tmp_path, "--rungs", "all")
    assert [cell.state() for cell in open_run(tmp_path).cells()] == ["done", "done", "failed", "done"]
    monkeypatch.undo()

    assert read_results(recipe("ladder", tmp_path, "--rungs", "all")).items() <= read_results(reference_run).items()
    assert "resuming from step 2 of 4" in capsys.readouterr().out


def test_two_processes_on_one_directory_run_each_cell_once(config_file, reference_run, tmp_path):
    run, logs = tmp_path / "run", [tmp_path / "first", tmp_path / "second"]
    pair = [start_ladder(["--config", str(config_file), "--output_dir", str(run)], log) for log in logs]
    assert [wait_for_exit(process) for process in pair] == [0, 0], [log.read_text() for log in logs]

    assert read_results(run) == read_results(reference_run)
    output = "".join(log.read_text() for log in logs)
    for cell in open_run(run).cells():
        assert output.count(f"{cell.name}: evaluating") == 1
        assert output.count(f"{cell.name}: SFT") + output.count(f"{cell.name}: GRPO") == (cell.condition != "base")


def launch_ranks(rank_count, argv, log, kill=None):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        group = {"MASTER_ADDR": "127.0.0.1", "MASTER_PORT": probe.getsockname()[1], "CUDA_VISIBLE_DEVICES": ""}
    group |= dict.fromkeys(("WORLD_SIZE", "LOCAL_WORLD_SIZE"), rank_count)
    environments = (group | {"RANK": rank, "LOCAL_RANK": rank} for rank in range(rank_count))
    processes = [
        start_ladder(list(map(str, argv)), log, None if each["RANK"] else kill, {key: str(each[key]) for key in each})
        for each in environments
    ]
    return [wait_for_exit(process) for process in processes]


def test_three_ranks_run_the_experiment_of_one(config_file, reference_run, tmp_path):
    argv = ["--config", config_file, "--output_dir", tmp_path / "run", "--rungs", "all", "--conditions", "sft", "grpo"]
    assert launch_ranks(3, argv, tmp_path / "log") == [0, 0, 0], (tmp_path / "log").read_text()
    for name, actual in read_results(tmp_path / "run").items():
        expected = read_results(reference_run)[name]["steps"]
        for row, expected_row in zip(actual["steps"], expected, strict=True):
            grad_norm_and_reward = [value or 0 for value in expected_row[2:]]
            assert [value or 0 for value in row[2:]] == pytest.approx(grad_norm_and_reward, rel=1e-3), name


def test_two_ranks_resume_exactly(config_file, recipe, tmp_path):
    flags = ["--rungs", "all", "--conditions", "sft_grpo", "--grpo.beta", "0.1"]

    def launch(run: str, kill: Kill | None = None) -> list[int | None]:
        return launch_ranks(
            2, ["--config", config_file, "--output_dir", tmp_path / run, *flags], tmp_path / "log", kill
        )

    assert launch("whole") == [0, 0], (tmp_path / "log").read_text()
    assert launch("broken", Kill("sft_grpo/checkpoints/checkpoint-4/.complete"))[0] == -signal.SIGKILL
    with pytest.raises(JacrlError, match="number of ranks was 2, now 1"):
        recipe("ladder", tmp_path / "broken", *flags)
    assert launch("broken") == [0, 0], (tmp_path / "log").read_text()

    found = read_results(tmp_path / "broken")
    assert found == read_results(tmp_path / "whole")
    assert found["fresh/seed-0/rung-all/sft_grpo"]["outcome"]["moved"]
    assert (tmp_path / "log").read_text().count("resuming from step 2 of 4") == 1
