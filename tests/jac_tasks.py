"""Builders for small inline Jac tasks."""

import textwrap
from dataclasses import replace

from jacrl import Task
from jacrl.languages import splice_body


def make_task(template, refbody, expected="", **fields):
    template = textwrap.dedent(template).lstrip("\n")
    hole_line = [text.strip() for text in template.split("\n")].index("__HOLE__")
    return Task("example", "Do it.", template, hole_line, refbody, expected, **fields)


def make_captured_task(grader, template, refbody, **fields):
    """Return a task whose expected stdout is the output of ``refbody``."""
    task = make_task(template, refbody, **fields)
    run = grader.call(task.track, lambda language: language.run(task, refbody)).result()
    assert run.outcome.ok and run.outcome.stdout, run.outcome.stderr
    return replace(task, expected_stdout=run.outcome.stdout)


def build_full_program(task, body=None):
    return splice_body(task, task.refbody if body is None else body)


ENTRY = make_task("with entry {\n    __HOLE__\n}\n", 'print("ok");', "ok\n")


def driver(task_id, body="return n * 2;", extra="", calls="print(f(2));", attributes='instruction="Double it."'):
    return (
        f'{extra}def f(n: int) -> int {{\n    # >>>HOLE id="{task_id}" {attributes}\n    {body}\n    # <<<HOLE\n}}\n'
        f"with entry {{\n    {calls}\n}}\n"
    )
