import subprocess

import pytest

from jacrl import Task
from jacrl.library.datafiles import read_idioms
from jacrl.tasks import HOLE

NODE_IDIOMS, JAC_IDIOMS = read_idioms("node"), read_idioms("jac")


@pytest.mark.parametrize("name", NODE_IDIOMS.idioms)
def test_node_example_prints_its_expected_output(name, tmp_path):
    idiom = NODE_IDIOMS.idioms[name]
    (tmp_path / "example.mjs").write_text(
        NODE_IDIOMS.frames[idiom.frame].replace(HOLE, f"{idiom.example}\n{idiom.then}")
    )
    process = subprocess.run(
        ["node", "--throw-deprecation", "example.mjs"], cwd=tmp_path, capture_output=True, text=True
    )
    assert (process.returncode, process.stderr, process.stdout) == (0, "", idiom.prints + "\n")


@pytest.mark.parametrize("name", JAC_IDIOMS.idioms)
def test_jac_example_prints_its_expected_output(name, grader):
    idiom = JAC_IDIOMS.idioms[name]
    frame = JAC_IDIOMS.frames[idiom.frame]
    task = Task(name, "", frame, hole_line=frame.partition(HOLE)[0].count("\n"))
    outcome = grader.call(task.track, lambda jac: jac.run(task, f"{idiom.example}\n{idiom.then}")).result().outcome
    assert (outcome.ok, outcome.stdout) == (True, idiom.prints + "\n"), outcome.stderr
