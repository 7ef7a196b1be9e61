import subprocess
import sys
from dataclasses import replace

import pytest

from jacrl import JacrlError, Task, TaskSet, load_tasks
from jacrl.library import add_hit_notes, load_library, retrieve_hits, with_library
from jacrl.library.notes import split_steps


def make_task(instruction, track="node"):
    return Task(f"{track}-{len(instruction)}", instruction, "__HOLE__", 0, track=track, split="dev")


def test_prompt_is_unchanged_when_no_hit_passes_the_gate():
    blind = TaskSet(
        [make_task("Export `async function f(n)`. Return the factorial of n."), make_task("Bake a loaf.", "jac-hole")]
    )
    assert [task.messages for task in with_library(blind)] == [task.messages for task in blind]
    assert with_library(blind).fingerprint() == blind.fingerprint()
    assert all(task.notes for task in add_hit_notes(blind, retrieve_hits(blind, gated=False)))


def test_each_track_gets_its_own_language_and_only_the_notes_change():
    blind = TaskSet(
        [make_task("Generate a UUID."), make_task("Stop the walker.", "jac-hole"), make_task("Spawn it.", "jac-file")]
    )
    with_notes = with_library(blind)
    assert [replace(task, notes="") for task in with_notes] == list(blind)
    for task, expected_text in zip(with_notes, ("randomUUID", "disengage;", "spawn"), strict=True):
        assert expected_text in task.notes and task.notes in task.messages[-1]["content"]


def test_top_hit_of_every_step_precedes_any_second_hit():
    (hits,) = retrieve_hits(TaskSet([make_task("Create the directory, then generate a UUID; delete a file.")])).values()
    assert {hit.name for hit in hits} == {"fs/promises.mkdir", "crypto.randomUUID", "fs/promises.unlink"}


def test_split_steps_removes_the_export_phrase():
    assert split_steps("Export `async function f(a, b)`. Read it, e.g. As text; sort it and then stop.") == [
        "Read it, e.g. As text",
        "sort it",
        "stop.",
    ]
    assert split_steps("Write an exported async function mk(p) that makes a folder.") == ["makes a folder."]


def test_notes_do_not_depend_on_the_answer(tasks):
    first = tasks[0]
    (original,), (without_answer,) = (
        with_library(TaskSet([task])) for task in (first, replace(first, refbody="", expected_stdout=""))
    )
    assert original.notes == without_answer.notes != ""


def test_a_search_loads_no_torch_and_sends_no_telemetry():
    script = (
        "import os, sys; from jacrl.library import load_library; os.environ.pop('ORT_DISABLE_TELEMETRY', None); "
        "print(bool(load_library('jac').search('get or create a node')), 'torch' in sys.modules, "
        "os.environ['ORT_DISABLE_TELEMETRY'])"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "True False 1\n"


def test_without_node_only_the_node_library_is_unavailable(monkeypatch, tmp_path, tasks):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert with_library(tasks[:1])[0].notes
    with pytest.raises(JacrlError, match="node is not on the PATH"):
        with_library(load_tasks("node", "dev"))


def test_missing_extra_is_named_in_the_error(monkeypatch):
    monkeypatch.setitem(sys.modules, "bm25s", None)
    with pytest.raises(JacrlError, match=r"needs bm25s.*jacrl\[library\]"):
        load_library("jac")


def test_importing_the_package_loads_no_torch_numpy_or_jaclang():
    code = "import sys, jacrl.library, jacrl.cli.library; print({'torch', 'numpy', 'jaclang'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
