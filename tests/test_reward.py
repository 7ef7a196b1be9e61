import pickle
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import psutil
import pytest
from jupyter_client.manager import start_new_kernel

from jacrl import Grader, JacrlError
from jacrl.reward import dense_v2, make_reward, score
from tests.jac_tasks import ENTRY

START = "from jacrl import load_tasks\nfrom jacrl.reward import score\ntask = load_tasks()['tally_walk_day']\n"


def test_plain_and_conversational_completions_score_alike_and_are_logged(tasks):
    task, metrics, extras = tasks["tally_walk_day"], {}, {}
    chat = [{"role": "assistant", "content": task.answer}]
    parts = [{"role": "assistant", "content": [{"type": "text", "text": task.answer}]}]
    rewards = dense_v2(
        prompts=[None] * 4,
        completions=[task.answer, chat, parts, ""],
        task_id=[task.id] * 4,
        log_metric=metrics.__setitem__,
        log_extra=extras.__setitem__,
        trainer_state=None,
    )
    assert rewards == [1.0, 1.0, 1.0, 0.0] and score(task.id, chat).passed
    assert metrics["dense_v2/pass_rate"] == metrics["dense_v2/body_sim"] == 0.75
    assert extras["status"] == ["passed"] * 3 + ["no_code"]
    dense_v2.close()


def test_reward_pickles_after_use():
    reward = make_reward([ENTRY], formula="pass_first")
    assert reward(completions=["print('ok');"], task_id=["example"]) == [1.0]
    copy = pickle.loads(pickle.dumps(reward))
    assert copy.__name__ == "pass_first" and copy(completions=["print('ok');"], task_id=["example"]) == [1.0]


@pytest.mark.parametrize(("ids", "message"), [(None, "one task_id per"), (["nope"], "no task has the id 'nope'")])
def test_missing_or_unknown_task_is_an_error_not_a_zero(ids, message):
    with pytest.raises(JacrlError, match=message):
        dense_v2(completions=["x"], task_id=ids)


@pytest.mark.parametrize("conversational", [True, False])
def test_stock_trainer_takes_the_reward(tmp_path, conversational):
    from trl import GRPOConfig, GRPOTrainer

    from jacrl import TaskSet
    from tests.tiny_models import get_tiny_checkpoint

    dataset = TaskSet([ENTRY]).to_dataset()
    if not conversational:
        dataset = dataset.map(lambda row: {"prompt": row["prompt"][-1]["content"]})
    settings = {"per_device_train_batch_size": 4, "num_generations": 4, "max_completion_length": 24, "max_steps": 1}
    config = GRPOConfig(tmp_path, use_cpu=True, bf16=False, report_to="none", logging_steps=1, **settings)
    trainer = GRPOTrainer(str(get_tiny_checkpoint("dense")), make_reward([ENTRY]), config, train_dataset=dataset)
    trainer.train()
    logged = trainer.state.log_history[0]
    assert logged["reward"] == pytest.approx(0.15 * logged["dense_v2/body_sim"]) and logged["reward"] > 0
    assert logged["dense_v2/pass_rate"] == 0


def test_importing_loads_neither_torch_nor_jaclang():
    script = (
        f"{START}import sys\nassert score(task, task.answer).passed and not {{'torch', 'jaclang'}} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("ending", [None, signal.SIGKILL, signal.SIGINT])
def test_script_without_a_main_guard_leaves_nothing_behind(tmp_path, ending):
    scratch = tmp_path / "tmp"
    scratch.mkdir()
    busy = "score(task, 'import time; time.sleep(999);')" if ending else "input()"
    (tmp_path / "user.py").write_text(f"{START}print(score(task, task.answer).status, flush=True)\n{busy}")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, tmp_path / "user.py"], env={"TMPDIR": scratch}, text=True, **pipes) as user:
        assert user.stdout.readline() == "passed\n"
        while len(workers := psutil.Process(user.pid).children(recursive=True)) < (3 if ending else 2):
            time.sleep(0.02)
        if ending:
            user.send_signal(ending)
        user.communicate("\n")
    alive = psutil.wait_procs(workers, timeout=10)[1]
    assert [worker for worker in alive if worker.status() != psutil.STATUS_ZOMBIE] == []
    assert list(scratch.iterdir()) == []


def test_jupyter_kernel_grades_again_after_an_interrupt():
    manager, client = start_new_kernel()
    shown = []

    def run(code):
        return client.execute_interactive(code, timeout=120, output_hook=lambda m: shown.append(m["content"]))

    try:
        assert run(f"{START}score(task, task.answer)")["content"]["status"] == "ok"
        assert any("<td>passed</td>" in content.get("data", {}).get("text/html", "") for content in shown)
        # With stop_on_error, the kernel also aborts a request that comes just after its error reply.
        client.execute("print('go', flush=True); score(task, 'while True { ; }')", stop_on_error=False)
        while client.get_iopub_msg(timeout=60)["msg_type"] != "stream":
            pass
        time.sleep(0.3)
        manager.interrupt_kernel()
        assert client.get_shell_msg(timeout=60)["content"]["ename"] == "KeyboardInterrupt"
        assert run("assert score(task, 'x = 1;' + task.refbody).passed")["content"]["status"] == "ok"
        workers = psutil.Process(manager.provisioner.pid).children(recursive=True)
    finally:
        client.stop_channels()
        manager.shutdown_kernel()
    alive = psutil.wait_procs(workers, timeout=10)[1]
    assert workers and [worker for worker in alive if worker.status() != psutil.STATUS_ZOMBIE] == []


def test_the_stock_trainer_cannot_train_on_held_out_tasks_but_can_evaluate_on_them(tmp_path, tasks):
    from trl import GRPOConfig, GRPOTrainer

    from tests.tiny_models import get_tiny_checkpoint

    with pytest.raises(JacrlError, match="mix the splits"):
        tasks.to_dataset()
    dataset = tasks.split("holdout")[:1].to_dataset()
    sizes = dict.fromkeys(("per_device_train_batch_size", "per_device_eval_batch_size", "num_generations"), 2)
    config = GRPOConfig(
        tmp_path, use_cpu=True, bf16=False, report_to="none", max_completion_length=2, max_steps=1, **sizes
    )
    trainer = GRPOTrainer(str(get_tiny_checkpoint("dense")), dense_v2, config, dataset, eval_dataset=dataset)
    assert trainer.evaluate()["eval_dense_v2/pass_rate"] == 0
    with pytest.raises(JacrlError, match="is a holdout task"):
        trainer.train()


@pytest.mark.parametrize("has_fingerprint", [True, False])
def test_a_users_task_with_a_shipped_id_is_not_graded_against_the_shipped_task(has_fingerprint):
    own = replace(ENTRY, id="tally_walk_day")
    columns = {"task_fingerprint": [own.fingerprint]} if has_fingerprint else {}
    with pytest.raises(JacrlError, match="make_reward"):
        dense_v2(prompts=[own.messages], completions=[own.answer], task_id=[own.id], **columns)


def test_the_reward_works_from_four_threads(tasks):
    def score_slice(start):
        chosen = tasks[start : start + 12]
        return dense_v2(completions=[task.answer for task in chosen], task_id=[task.id for task in chosen])

    with ThreadPoolExecutor(4) as pool:
        actual = list(pool.map(score_slice, range(0, 24, 3)))
    assert actual == [
        [score(task, task.answer).reward for task in tasks[start : start + 12]] for start in range(0, 24, 3)
    ]


def test_a_fork_during_a_grade_can_grade_the_same_answer():
    script = f"""{START}
import os, threading, time
answer = "import time; time.sleep(0.5);" + task.refbody
score(task, task.answer)
threading.Thread(target=score, args=(task, answer)).start()
time.sleep(0.2)
if not os.fork():
    os._exit(0 if score(task, answer).passed else 1)
assert os.wait()[1] == 0
"""
    subprocess.run([sys.executable, "-c", script], check=True, timeout=120)


def test_score_grader_and_reward_take_the_same_completions_and_options():
    chat = [{"role": "assistant", "content": "print('no');"}]
    default = score(ENTRY, chat)
    for options, expected in (
        ({"weights": {"runs": 0, "output": 1}}, default.reward - 0.25 + 0.75 * default.output),
        ({"formula": lambda grade: -grade.reward}, -default.reward),
    ):
        with Grader(workers=1, **options) as grader, closing(make_reward([ENTRY], **options)) as reward:
            actual = score(ENTRY, chat, **options).reward, grader.grade(ENTRY, chat).reward
            assert [*actual, *reward(completions=[chat], task_id=[ENTRY.id])] == pytest.approx([expected] * 3)


@pytest.mark.parametrize(
    ("options", "expected_error"),
    [
        ({"weights": {"passes": 1}}, "unknown term 'passes'"),
        ({"weights": {"output": float("nan")}}, "expected a finite number"),
        ({"formula": lambda grade: None}, "returned None for example"),
        ({"formula": "dense"}, "unknown formula"),
    ],
)
def test_a_bad_formula_is_an_error_and_never_a_reward(options, expected_error):
    with pytest.raises(JacrlError, match=expected_error):
        score(ENTRY, "print('ok');", **options)
