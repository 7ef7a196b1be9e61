from dataclasses import replace

import pytest

from jacrl import TaskSet
from jacrl.authoring.audit import audit_tasks
from tests.jac_tasks import make_captured_task

BODY = "if n > 2 { return n * 5; }\nreturn 0;"


def audit_task(grader, visible, hidden="", body=BODY, **changes):
    template = (
        f"def f(n: int) -> int {{\n__HOLE__\n}}\nwith entry {{\n{visible}\n# >>>HIDDEN\n{hidden}\n# <<<HIDDEN\n}}"
    )
    return audit_tasks(grader, TaskSet([replace(make_captured_task(grader, template, body), **changes)])).tasks[0]


@pytest.mark.parametrize(
    ("visible", "hidden", "shortcuts"),
    [
        ("f(3); print('done');", "print('more');", {"empty", "constant", "replay"}),
        ("print(f(7));", "", {"constant", "replay"}),
        ("print(f(7), f(1));", "print(f(7), f(0));", {"replay"}),
        ("print(f(7), f(1));", "print(f(2), f(3));", set()),
    ],
)
def test_shortcuts_that_pass_are_found(grader, visible, hidden, shortcuts):
    assert set(audit_task(grader, visible, hidden).shortcuts) == shortcuts


def test_untested_boundary_leaves_surviving_mutants(grader):
    result = audit_task(grader, "print(f(7), f(1));")
    assert result.mutants == 7 and result.survivors == [BODY.replace(">", ">="), BODY.replace("2", "3")]
    assert audit_task(grader, "print(f(3), f(2));").survivors == []


def test_instruction_that_contains_the_refbody_is_flagged(grader):
    assert audit_task(
        grader, "print(f(1));", body="return n + 1;", instruction="Write return n+1 here"
    ).answer_in_prompt
    assert not audit_task(grader, "print(f(1));", body="return n + 1;", instruction="Add one.").answer_in_prompt


def test_looping_mutants_are_caught_and_a_slow_refbody_keeps_its_survivors(grader):
    result = audit_task(grader, "print(f(3));", body="while n > 0 { n -= 1; }\nreturn n;")
    assert result.mutants > len(result.survivors) and not any("+=" in body for body in result.survivors)
    slow_calls = "import time; while time.process_time() < 0.7 { ; } print(f(7));"
    assert audit_task(grader, slow_calls, body="return n > 2;").survivors == ["return n >= 2;", "return n > 3;"]


@pytest.mark.parametrize(("key", "faults"), [("(x: int) -> int { return -x; }", ["brittle"]), ("x: int : -x", [])])
def test_task_that_fails_the_refbody_with_an_extra_statement_is_brittle(grader, key, faults):
    template = (
        f"def top(xs: list) -> int {{ return max(xs, key=lambda {key}); }}\n"
        "def f(n: int) -> int {\n__HOLE__\n}\n"
        "with entry {\nprint(top([1, 2]), f(7));\n# >>>HIDDEN\nprint(f(1), f(3));\n# <<<HIDDEN\n}"
    )
    assert audit_tasks(grader, TaskSet([make_captured_task(grader, template, BODY)])).tasks[0].faults == faults
