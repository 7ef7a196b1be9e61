import json
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from trl.generation import vllm_client, vllm_generation
from trl.trainer import grpo_trainer

from jacrl import Grade, JacrlError, TaskSet
from jacrl.evaluation.source import Completion
from jacrl.runs.batches import draw_order
from jacrl.training.screening import find_mixed_tasks
from tests.ladder.tiny_runs import TASKS
from tests.tiny_models import get_tiny_checkpoint
from tests.training.tiny_training import build_run, get_cell, open_adapted_model, train_run

TRAIN = TASKS.split("train")


class ScriptedReward:
    """Gives the rows of every group the same verdicts, whatever they say."""

    __name__ = "scripted"
    last_grades = ()

    def __init__(self, *verdicts):
        self.verdicts, self.task_ids = verdicts, []

    def __call__(self, task_id, **_):
        self.task_ids += task_id[::4]
        self.last_grades = [Grade(name, *self.verdicts[row % len(self.verdicts)]) for row, name in enumerate(task_id)]
        return [grade.reward for grade in self.last_grades]


def make_varied_reward():
    return ScriptedReward(("passed", 0.75), ("wrong_output", 0.8), ("no_code", 0.0), ("grader_error", None))


def train(directory, steps, reward, tasks=TRAIN, kind="dense", **grpo):
    with open_adapted_model(kind) as model:
        return train_run(build_run(directory, model, steps, tasks, grpo=grpo), reward)


def test_zero_variance_is_a_result_and_moves_nothing(tmp_path):
    outcome = train(tmp_path, 2, ScriptedReward(("compile_error", 0.1)), kind="moe")
    assert (outcome["all_zero_variance"], outcome["zero_variance_share"], outcome["moved"]) == (True, 1.0, False)


def test_the_default_token_limit_has_room_for_the_longest_refbody(tmp_path, monkeypatch):
    def record_limit(trainer, *_):
        raise JacrlError(f"limit {trainer.args.max_completion_length}")

    monkeypatch.setattr("jacrl.training.loop.train_and_save", record_limit)
    with pytest.raises(JacrlError, match=r"limit 1[3-9]\d\d$"):  # a token for each byte, and a margin
        train(
            tmp_path,
            1,
            make_varied_reward(),
            TaskSet([replace(TRAIN[0], refbody="n;" * 500)]),
            max_completion_length=None,
        )


@pytest.mark.parametrize(("advantage", "inverted_share"), [("dense", 1.0), ("outcome_first", 0.0)])
def test_inverted_groups_are_counted(tmp_path, advantage, inverted_share):
    outcome = train(tmp_path, 1, make_varied_reward(), advantage=advantage)
    assert (outcome["inverted_share"], outcome["zero_variance_share"], outcome["moved"]) == (inverted_share, 0.0, True)


@pytest.mark.parametrize("size", [1, 3])
def test_rung_that_does_not_fill_its_batches_loses_no_task(tmp_path, size):
    train(tmp_path, 3, reward := make_varied_reward(), TRAIN[:size], prompts_per_step=2)
    assert sorted(reward.task_ids) == sorted([task.id for task in TRAIN[:size]] * (6 // size))


@pytest.mark.parametrize("share_prompt", [True, False])
def test_reused_batches_resume_exactly(tmp_path, share_prompt):
    settings = {"num_iterations": 2, "micro_batch_size": 2, "beta": 0.1, "share_prompt": share_prompt}
    for directory, steps in (("whole", 4), ("parts", 2), ("parts", 4)):
        train(tmp_path / directory, steps, make_varied_reward(), **settings)
    assert (
        get_cell(tmp_path / "parts").outputs.weights.read_bytes()
        == get_cell(tmp_path / "whole").outputs.weights.read_bytes()
    )


def test_micro_batch_changes_only_rounding(tmp_path):
    for size in (1, 4):
        train(tmp_path / str(size), 1, make_varied_reward(), micro_batch_size=size)
    small, large = (get_cell(tmp_path / name).outputs.read_log()[0]["grad_norm"] for name in "14")
    assert small == pytest.approx(large, rel=1e-4)


@pytest.mark.parametrize(
    ("reward", "tasks", "settings", "expected_error"),
    [
        (make_varied_reward(), TRAIN, {"warmup_steps": 5}, "did not move although some completions had an advantage"),
        (ScriptedReward(("grader_error", None)), TRAIN, {}, "grader failed on every completion"),
        (make_varied_reward(), TRAIN, {"max_prompt_length": 100}, "over grpo.max_prompt_length = 100"),
        (make_varied_reward(), TRAIN, {"max_completion_length": 8192}, "the model has 8192"),
        (make_varied_reward(), TASKS, {}, "times_5 is a dev task"),
        (make_varied_reward(), TRAIN, {"trl": {"lr_scheduler_type": "wavy"}}, "TRL refuses the grpo settings"),
    ],
)
def test_training_that_would_mislead_is_an_error(tmp_path, reward, tasks, settings, expected_error):
    with pytest.raises(JacrlError, match=expected_error):
        train(tmp_path, 1, reward, tasks, **settings)


class PartlyCorrectSource:
    """Right so many times in each task's group of four."""

    identity = property(lambda _: {})

    def __init__(self, *right):
        self.right = right

    def describe_environment(self):
        return {}

    def complete(self, chats, sampling, skip=()):
        for index, chat in enumerate(chats):
            [(task, right)] = [pair for pair in zip(TRAIN, self.right, strict=True) if pair[0].messages == chat]
            yield index, [Completion(task.answer if n < right else "return 0;", False) for n in range(sampling.n)]


def test_screening_keeps_the_tasks_with_both_outcomes(tmp_path, grader):
    assert find_mixed_tasks(
        PartlyCorrectSource(4, 1, 0), TRAIN, build_run(tmp_path / "all", None, 1, TRAIN, grader=grader)
    ) == [TRAIN[1].id]
    with pytest.raises(JacrlError, match="none of its 1 tasks had both"):
        find_mixed_tasks(
            PartlyCorrectSource(4, 1, 0), TRAIN[:1], build_run(tmp_path / "one", None, 1, TRAIN, grader=grader)
        )


def test_screening_stops_when_the_run_has_enough_and_goes_on_for_a_longer_one(tmp_path, grader, monkeypatch):
    monkeypatch.setattr("jacrl.training.screening._CHUNK_SIZE", 1)
    order = [TRAIN[position].id for position in draw_order(3, 3, 0)]
    for steps in (1, 2, 9):
        short = build_run(
            tmp_path, None, steps, TRAIN, grader=grader, grpo={"prompts_per_step": 1, "resample_rounds": 0}
        )
        assert find_mixed_tasks(PartlyCorrectSource(1, 1, 1), TRAIN, short) == order[:steps]
        assert len(list(short.job.cell.outputs.screening.iterdir())) == min(steps, 3)


def test_only_the_mixed_tasks_are_drawn(tmp_path, monkeypatch):
    monkeypatch.setattr("jacrl.training.grpo.find_mixed_tasks", lambda *_: [TRAIN[1].id])
    train(tmp_path, 3, reward := make_varied_reward(), mixed_only=True)
    assert set(reward.task_ids) == {TRAIN[1].id}


@pytest.fixture
def vllm(monkeypatch):
    """A stand-in for a vLLM server on a port of its own, spoken to by TRL's real client."""
    for module in (vllm_client, vllm_generation, grpo_trainer):
        monkeypatch.setattr(module, "is_vllm_available", lambda **_: True, raising=False)
    model_config = {"model": str(get_tiny_checkpoint("dense")), "logprobs_mode": "processed_logprobs"}
    info = {
        "model_config": model_config | {"return_sampling_mask": False},
        "lora_config": {"max_lora_rank": 8, "max_loras": 2},
        "parallel_config": {"data_parallel_size": 1},
    }
    adapters, sampled = {}, []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.reply({"data": [{"id": "base"}], "vllm_config": info})

        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])) or "{}")
            if "lora_path" in request:
                adapters[request["lora_name"]] = Path(request["lora_path"], "adapter_model.safetensors").read_bytes()
            if "prompt" in request:
                sampled.append(adapters[request["model"]])
            choices = [
                {
                    "prompt_token_ids": prompt,
                    "token_ids": [token],
                    "logprobs": {
                        "tokens": [f"token_id:{token}"],
                        "token_logprobs": [info.get("log_prob", -5.5)],
                        "top_logprobs": [None],
                    },
                }
                for prompt in request.get("prompt", [])
                for token in range(70, 70 + request["n"])
            ]
            self.reply({"success": True, "choices": choices})

        def reply(self, content):
            is_authorized = "key" not in info or self.headers["Authorization"] == f"Bearer {info['key']}"
            self.send_response(200 if is_authorized or self.path.startswith("/health") else 401)
            self.end_headers()
            self.wfile.write(json.dumps(content).encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{server.server_port}", info, sampled
        server.shutdown()


def test_vllm_server_samples_from_the_adapter_of_each_step(tmp_path, vllm):
    url, _, sampled = vllm
    assert train(tmp_path, 2, make_varied_reward(), vllm_server=url)["moved"]
    assert len(set(sampled)) == 2


@pytest.mark.parametrize(
    ("fault", "expected_error"),
    [
        ({"model_config": {"model": "org/other"}}, "serves org/other"),
        ({"lora_config": None}, "cannot take this adapter.*--enable-lora"),
        ({"lora_config": {"max_lora_rank": 1, "max_loras": 2}}, "max-lora-rank"),
    ],
)
def test_vllm_server_with_other_weights_is_refused(tmp_path, vllm, fault, expected_error):
    url, info, _ = vllm
    info.update(fault)
    with pytest.raises(JacrlError, match=expected_error):
        train(tmp_path, 1, make_varied_reward(), vllm_server=url)


def test_vllm_server_with_an_api_key(tmp_path, vllm, monkeypatch):
    url, info, _ = vllm
    info["key"] = "s3cret"
    with pytest.raises(JacrlError, match="VLLM_API_KEY"):
        train(tmp_path, 1, make_varied_reward(), vllm_server=url)
    monkeypatch.setenv("VLLM_API_KEY", "s3cret")
    assert train(tmp_path, 1, make_varied_reward(), vllm_server=url)["moved"]


def test_vllm_server_that_names_the_model_by_its_cached_snapshot(tmp_path, vllm):
    url, info, _ = vllm
    info["model_config"]["model"] = "/cache/hub/models--org--tiny/snapshots/0123"
    with open_adapted_model() as model:
        model.get_base_model().name_or_path = "org/tiny"
        assert train_run(build_run(tmp_path, model, 1, TRAIN, grpo={"vllm_server": url}), make_varied_reward())["moved"]


def test_an_update_survives_a_server_with_other_log_probabilities(tmp_path, vllm):
    url, info, _ = vllm
    info["log_prob"] = -9.0  # the trainer's is near -5.5, so TRL's default would mask every sequence
    assert train(tmp_path, 1, make_varied_reward(), vllm_server=url)["moved"]
    assert get_cell(tmp_path).outputs.read_log()[0]["sampling/frac_modified_importance_sampling_ratio"] > 0.5
