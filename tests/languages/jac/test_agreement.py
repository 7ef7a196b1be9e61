"""Compare the fast path with the `jac` executable. These tests fail when jaclang's private API changes."""

import subprocess
import sys

import pytest
from benchmarks._jac_run import JAC, run_jac
from benchmarks._programs import build_mixed_programs
from benchmarks.agreement import compare

from jacrl import Grader, JacrlError
from tests.jac_tasks import ENTRY, make_task

CORNER_CASES = [
    "node N {} with entry { root ++> N(); print(len([root -->])); }",
    'with entry { print({"a", "b", "c", "d"}, __name__, sys.argv); }',
    "with entry { print(1); exit(0); print(2); }",
    "with entry { print(1); break; }",
    "obj A { def f -> int { return 1; } def f -> int { return 2; } } with entry { print(A().f()); }",
    'obj A { def __del__ { print("gone"); } } with entry { a = A(); }',
    'import atexit; with entry { atexit.register(print, "last"); }',
    'import threading; with entry { threading.Timer(0.05, print, ["late"]).start(); }',
    "def f(n: int) -> int { try { return f(n + 1); } except RecursionError { return n; } } with entry { print(f(0)); }",
    '"""Doc."""\nwith entry { print(__doc__); raise ValueError("error[E0002]: Missing"); }',
    "with entry { for i = 0 to i < 2 by i += 1 { print(i); } }",
    "import from m { def cos(x: f64) -> f64; } with entry { print(1); }",
    "",
]


def test_fast_path_agrees_on_corner_cases_and_a_seeded_sample():
    result = compare([*CORNER_CASES, *build_mixed_programs(30, seed=1)], seed=1)
    assert result["disagreements"] == result["unstable"] == []
    assert set(result["kinds"]) == {"runs", "fails", "does not compile"}


def test_shipped_output_matches_jac_run(tasks):
    task = tasks["tally_walk_day"]
    assert run_jac(task.template.replace("__HOLE__", task.refbody)) == (True, task.expected_stdout)


def test_patched_compiler_matches_stock_tokens_bytecode_and_errors(tmp_path):
    script = f"""
import marshal, sys
sys.path.append("scripts")
from benchmarks._programs import build_mixed_programs
from jacrl.languages.jac.worker import internals

def compile_program(program):
    tokens, comments, _ = internals.lex_source(program)
    compilation = internals.compile_plain(program, "{tmp_path}/program.jac")
    code = compilation and (compilation[0] and marshal.loads(compilation[0]), compilation[1])
    return [(token.kind, token.value, vars(token.loc)) for token in tokens], list(map(vars, comments)), code

programs = build_mixed_programs(int(sys.argv[1]), seed=2)
stock = list(map(compile_program, programs))
internals.patch_compiler()
for program, expected in zip(programs, stock):
    actual = compile_program(program)
    crash_became_error = expected[2] is None and not (actual[2] and actual[2][0])
    assert actual[:2] == expected[:2] and (actual[2] == expected[2] or crash_became_error), program
assert sum(bool(code and code[0]) for _, _, code in stock) > len(programs) / 3
"""
    subprocess.run([sys.executable, "-c", script, "400"], check=True)


def test_task_from_another_toolchain_is_revalidated(grader):
    unchanged_task = make_task(ENTRY.template, ENTRY.refbody, "ok\n", toolchain="jaclang 9.9.9")
    assert grader.grade(unchanged_task, unchanged_task.refbody).passed
    changed_task = make_task(ENTRY.template, ENTRY.refbody, "OK\n", toolchain="jaclang 9.9.9")
    with pytest.raises(JacrlError, match=r"captured with jaclang 9\.9\.9"):
        grader.grade(changed_task, "print('OK');")


def test_wrapper_script_is_accepted_as_executable(tmp_path):
    wrapper = tmp_path / "jac"
    wrapper.write_text(f'#!/bin/sh\nexec {JAC} "$@"\n')
    wrapper.chmod(0o755)
    with Grader(jac=wrapper) as grader:
        assert grader.grade(ENTRY, ENTRY.refbody).passed


@pytest.mark.parametrize("executable", ["/no/such/jac", "/bin/true"])
def test_non_jac_executable_is_rejected(executable):
    with Grader(jac=executable) as grader, pytest.raises(JacrlError, match=executable):
        grader.grade(ENTRY, ENTRY.refbody)
