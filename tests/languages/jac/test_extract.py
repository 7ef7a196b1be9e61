from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jacrl import TaskSet
from jacrl.authoring.audit import audit_tasks
from jacrl.grading.validation import check_answer_forms
from tests.jac_tasks import build_full_program, make_captured_task

WALKERS_TEMPLATE = '''
"""Two walkers with one ability name."""

node Day { has hours: int; }

walker Other {
    has total: int = 0;

    can walk_day with Day entry {
        self.total -= 1;
    }
}

walker Tally {
    has total: int = 0;

    can walk_day with Day entry {
        __HOLE__
    }
}

with entry {
    a = Day(hours=3);
    a ++> Day(hours=4);
    print((a spawn Tally()).total, (a spawn Other()).total, "__HOLE__ }");
    # >>>HIDDEN
    print((Day(hours=9) spawn Tally()).total);
    # <<<HIDDEN
}
'''
BODY = "self.total += here.hours;\nvisit [-->];"
UNIT = "can walk_day with Day entry {\n    self.total += here.hours;\n    visit [-->];\n}"
UNIT_END = UNIT.partition("{")[2]

PARTIAL_TEMPLATE = """
def total(items: list[int]) -> int {
    acc = 0;
    for item in items {
        seen = item;
        __HOLE__
        acc += 1;
    }
    return acc;
}

with entry { print(total([1, 5]), total([])); }
"""
STEP = "if seen > 2 {\n    acc += seen;\n}"


@pytest.fixture(scope="module")
def task(grader):
    return make_captured_task(grader, WALKERS_TEMPLATE, BODY)


def build_shapes(task):
    return [
        BODY,
        UNIT,
        f'"""Walk."""\n{UNIT}',
        f"@tracing.wrap(depth={{1: 2}})\n{UNIT}",
        f"can:pub walk_day with Day entry {{{UNIT_END}",
        f"async can walk_day with Day entry {{{UNIT_END}",
        f"override can walk_day with Day entry {{{UNIT_END}",
        f"static def walk_day(x: dict = {{}}) -> None {{{UNIT_END}",
        f"impl Tally.walk_day with Day entry {{{UNIT_END}",
        f"impl Tally.walk_day {{{UNIT_END}",
        f"can renamed with Day entry {{{UNIT_END}",
        f"with entry {{{UNIT_END}",
        f"def __HOLE__() {{{UNIT_END}",
        f"def a(self):\n    return 1\n\ndef walk_day(self, here: Day) -> None:{UNIT_END[:-2]}\n\ndef more():\n    pass",
        f"walker Tally {{\nhas total: int = 0;\n{UNIT}\n}}",
        f"walker Renamed {{\n{UNIT}\n}}",
        f"{UNIT}\nprint((a spawn Tally()).total);",
        build_full_program(task),
        build_full_program(task).partition("\n")[2],
        build_full_program(task, f'# >>>HOLE id="x" instruction="It\'s {{"\n{BODY}\n# <<<HOLE'),
        build_full_program(task).replace("hours=3", "hours=77").replace("-= 1", "-= 2"),
        "\n".join(BODY.split("\n")) + "\n    }\n}\n\nwith entry {\n    a = Day(hours=3);",
    ]


WRAPPINGS = [
    "{}",
    "```jac\n{}\n```",
    "```python\n{}\n```",
    "```\n{}\n```",
    "~~~jac\n{}\n~~~",
    "````jac\n{}\n````",
    "```jac\n{}",
    "{}\n```",
    "{}\n```\nThat's it, enjoy.",
    "```jac\n{}```",
    "Here's the answer: ```jac\n{}\n```",
    "Sure! Here's the code:\n\n{}\n\nIt adds the day's hours (and goes on).",
    "Voilà — 答え:\n```jac\n{}\n```\nThe walker's `visit [-->];` moves on.",
    "<think>\nTry ```jac\nself.total = 1;\n```\n</think>\n```jac\n{}\n```",
    "maybe\n```jac\nself.total = 1;\n```\n</think>\n\n{}",
    "```jac\n{}\n```\nOutput:\n```\n7 -1\n```",
    "It prints:\n```text\n7 -1\n```\nwith\n```jac\n{}\n```",
    "```jac\n{}\n```\nUse it so:\n```jac\nwith entry {{\n    print(Day(hours=1) spawn Tally());\n}}\n```",
    "```jac\n{}\n```\n```jac\nprint(a spawn Tally());\n```\n```bash\njac run main.jac\n```",
    "You gave\n```jac\ncan walk_day with Day entry {{\n    __HOLE__\n}}\n```\nso\n```jac\n{}\n```",
]


def test_every_shape_passes_in_every_wrapping(grader, task):
    answers = [wrapping.format(shape) for shape in build_shapes(task) for wrapping in WRAPPINGS]
    grades = grader.grade_many((task, answer) for answer in answers)
    assert [(answer, grade.body) for answer, grade in zip(answers, grades, strict=True) if grade.body != BODY] == []
    assert all(grade.passed for grade in grades)


@given(st.data(), st.booleans(), st.booleans(), st.booleans())
def test_extraction_ignores_line_endings_tabs_and_non_ascii(grader, task, data, use_crlf, use_tabs, use_non_ascii):
    shape = data.draw(st.sampled_from(build_shapes(task)))
    shape = shape.replace("    ", "\t") if use_tabs else shape
    answer = data.draw(st.sampled_from(WRAPPINGS)).format(f"# déjà 見た {{\n{shape}" if use_non_ascii else shape)
    assert grader.grade(task, answer.replace("\n", "\r\n") if use_crlf else answer).passed


@pytest.mark.parametrize(
    "answer",
    [
        STEP,
        f"def total(items: list[int]) -> int {{\n{STEP}\n}}",
        f"for item in items {{\nseen = item;\n{STEP}\nacc += 1;\n}}",
        f"acc = 0;\nfor item in items {{\nseen = item;\n{STEP}\nacc += 1;\n}}\nreturn acc;",
        PARTIAL_TEMPLATE.replace("__HOLE__", STEP),
        PARTIAL_TEMPLATE.replace("__HOLE__", STEP).replace("acc = 0", "acc = 50").replace("return acc", "return -acc"),
    ],
)
def test_partial_hole_takes_only_its_own_statements(grader, answer):
    grade = grader.grade(make_captured_task(grader, PARTIAL_TEMPLATE, STEP), answer)
    assert grade.passed and grade.body.split() == STEP.split()


@pytest.mark.parametrize(
    "body",
    [
        "def twice(x: int) -> int {\n    return 2 * x;\n}\nreturn twice(n);",
        "def f(x: int) -> int {\n    return 2 * x;\n}\nreturn f(n);",
        "return \"} ``` __HOLE__ {\" + f\"{n}{{`}} { {'a': n}['a'] }\";  # } ``` __HOLE__",
        'return """one\n  }\n```\n    two""";',
        "#* } *# return '<think>' + \"é}\";",
    ],
)
def test_bodies_with_nested_definitions_or_delimiters_pass_in_every_form(grader, body):
    task = make_captured_task(grader, "def f(n: int) -> any {\n    __HOLE__\n}\nwith entry { print(f(4)); }\n", body)
    assert check_answer_forms(grader, [task]) == 5
    assert grader.grade(task, build_full_program(task)).body_sim == 1


def test_inline_unit_fills_an_impl(grader):
    template = "obj A { def go -> int; }\nimpl A.go -> int {\n    __HOLE__\n}\nwith entry { print(A().go()); }\n"
    task = make_captured_task(grader, template, "return 5;")
    for answer in ("def go -> int { return 5; }", "obj A { def go -> int { return 5; } }", build_full_program(task)):
        assert grader.grade(task, answer).body == "return 5;"


def test_hole_in_the_second_entry_block(grader):
    template = "with entry { x = 1; }\nwith entry {\n    y = 2;\n    __HOLE__\n}\n"
    task = make_captured_task(grader, template, "print(x + y);")
    for answer in (build_full_program(task), "with entry { print(x + y); }", "with entry { y = 2; print(x + y); }"):
        assert grader.grade(task, answer).body == "print(x + y);"


@pytest.mark.parametrize(
    "invalid_body", ["self.total += here.hours\nvisit [-->];", "if (x {\n    visit [-->];", "x = 'a;"]
)
def test_unit_with_a_syntax_error_is_still_unwrapped(grader, task, invalid_body):
    grade = grader.grade(task, task.as_answer(build_full_program(task, invalid_body)))
    assert (grade.status, grade.body) == ("compile_error", invalid_body)


@pytest.mark.parametrize("escaping_body", [f"{BODY} }} def more {{ print(1);", f"{BODY} #*", f'{BODY} x = """'])
def test_body_that_escapes_its_hole_is_a_compile_error(grader, task, escaping_body):
    grade = grader.grade(task, task.as_answer(escaping_body))
    assert (grade.status, grade.stdout) == ("compile_error", "")


def test_same_name_unit_in_another_archetype_is_not_extracted(grader, task):
    assert not grader.grade(task, f"walker Other {{ {UNIT} }}").passed


def test_first_of_two_answers_is_graded_even_if_second_is_correct(grader, task):
    assert grader.grade(task, f"```jac\nself.total = 1;\n```\nor\n```jac\n{BODY}\n```").status == "wrong_output"


@pytest.mark.parametrize(
    "answer",
    [
        "",
        " \n",
        "I cannot help with that.",
        "```jac\n```",
        "```\n# todo\n```",
        "<think>x = 1;",
        "node Day { has hours: int; }",
        "__HOLE__",
    ],
)
def test_answer_without_code_has_status_no_code(grader, task, answer):
    assert grader.grade(task, answer).status == "no_code"


@given(
    st.lists(st.sampled_from([*"{}()[];'\"`#*<>\\\n\0é\ud800", "```", "can ", "def ", "impl ", "f'", "walk_day", "."]))
)
def test_random_input_never_causes_grader_error(grader, task, pieces):
    assert grader.grade(task, "".join(pieces)).status in ("no_code", "compile_error", "runtime_error", "wrong_output")


@pytest.mark.parametrize("nested_code", ["{" * 30_000, "x = " + "(" * 3000 + "1" + ")" * 3000 + ";", "def f {" * 3000])
def test_deep_nesting_never_causes_grader_error(grader, task, nested_code):
    assert grader.grade(task, nested_code).status in ("compile_error", "limit", "timeout")


AREA_TEMPLATE = """
import from math { floor }

glob SCALE = 2;

def double(n: int) -> int {
    return SCALE * n;
}

def area(width: int, height: int) -> int {
    __HOLE__
}

with entry {
    print(area(2, 3), area(5, 4), double(1));
}
"""
format_area_unit = "def area(width: int, height: int) -> int {{\n    {}\n}}".format
TIMES = "def times(a: int, b: int) -> int {\n    return operator.mul(a, b);\n}"


@pytest.fixture(scope="module")
def area_task(grader):
    return make_captured_task(grader, AREA_TEMPLATE, "return double(width) * height;")


@pytest.mark.parametrize(
    "answer",
    [
        "import operator;\n" + format_area_unit("return operator.mul(double(width), height);"),
        "import from operator { mul as by_, add }\n" + format_area_unit("return by_(double(width), height);"),
        f"import operator;\n{format_area_unit('return times(double(width), height);')}\n{TIMES}",
        "glob TWO: int = 2, unused = 1 / 0;\n" + format_area_unit("return TWO * width * height;"),
        "glob seen = [];\n" + format_area_unit("seen.append(1);\n    return [12, 40][len(seen) - 1];"),
        "glob calls = 0;\n" + format_area_unit("global calls;\n    calls += 1;\n    return [12, 40][calls - 1];"),
        "glob TWO = 2;\nreturn TWO * width * height;",
        "obj Box { has w: int; }\n" + format_area_unit("return double(Box(w=width).w) * height;"),
        f"import operator;\n{TIMES}\n" + AREA_TEMPLATE.replace("__HOLE__", "return times(double(width), height);"),
        f"Add an import:\n```jac\nimport operator;\n```\nand a helper:\n```jac\n{TIMES}\n```\nThen:\n"
        "```jac\nreturn times(double(width), height);\n```",
        f"import operator;\n{TIMES}\ndef size(width: int, height: int) -> int {{ return 2 * times(width, height); }}",
        "```diff\n+import operator;\n def area(width: int, height: int) -> int {\n-    __HOLE__\n"
        "+    return operator.mul(double(width), height);\n }\n```",
        "def area(w: int, h: int) -> int {\n    return double(w) * h;\n}",
        "def area(height: int, width: int = 0) -> int {\n    return [height, width] == [2, 3] and 12 or 40;\n}",
        "def area(w, height):\n    return double(w) * height;",
        "def area(n: int, h: int) -> int {\n    return 0 if h == 0 else double(n) + area(n, h - 1);\n}",
        "{\n    return double(width) * height;\n}",
        "```jac\n" + format_area_unit("return 1;") + "\n```\nCorrected:\n```jac\nreturn double(width) * height;\n```",
        "You have\n```jac\nreturn SCALE * n;\n```\nso write\n```jac\nreturn double(width) * height;\n```",
        'text = """\n<think>\n</think>\n<code>\n""";\nreturn double(width) * height * (len(text.split()) - 2);',
        'return double(width) * height + "<think></think>".count("z");',
    ],
)
def test_correct_answer_passes_with_helpers_renamed_parameters_and_other_blocks(grader, area_task, answer):
    grade = grader.grade(area_task, answer)
    assert grade.passed, (grade.body, grade.stderr)
    assert grader.grade(area_task, area_task.as_answer(grade.body)).passed, "the body must be an answer by itself"


def test_sibling_helper_method_is_inlined(grader, task):
    helper = "def add(hours: int) -> None {\n    self.total += hours;\n}"
    unit = "can walk_day with Day entry {\n    self.add(here.hours);\n    visit [-->];\n}"
    assert grader.grade(task, f"walker Tally {{\nhas total: int = 0;\n{unit}\n{helper}\n}}").passed


@pytest.mark.parametrize(
    "replacement",
    [
        "def double(n: int) -> int { return 4 * n; }",
        "glob SCALE = 4;",
        "import from operator { neg as double }",
        'def print(*values: any) { import os; os.write(1, b"12 40 2\\n"); }',
    ],
)
def test_sibling_declaration_cannot_override_template_declaration(grader, area_task, replacement):
    grade = grader.grade(area_task, f"{replacement}\n{format_area_unit('print; return double(width) * height // 2;')}")
    assert (grade.status, grade.stdout) == ("wrong_output", "6 20 2\n")


def test_elision_between_statements_is_a_compile_error(grader, area_task):
    assert (
        grader.grade(area_task, format_area_unit("x = 1;\n    ...\n    return double(width) * height;")).status
        == "compile_error"
    )


@pytest.mark.parametrize(
    "body",
    [
        "::py::\nreturn double(width) * height\n::py::",
        'scope = {}; exec("f = lambda a, b: 2 * a * b", scope); return scope["f"](width, height);',
        'return eval("double(width) * height");',
        'run = eval; return run("double(width) * height");',
        'import builtins; return builtins.eval("double(width) * height");',
    ],
)
def test_python_in_a_body_fails_unless_the_task_uses_that_escape(grader, area_task, body):
    grade = grader.grade(area_task, area_task.as_answer(body))
    assert grade.status == "compile_error" and "it is not Jac" in grade.stderr
    assert grader.grade(replace(area_task, refbody=body), area_task.as_answer(body)).passed


@pytest.mark.parametrize(
    "statement", ['import re; re.compile("x");', 'note = "exec(x)";', "def eval(x: int) -> int { return x; } eval(1);"]
)
def test_unrelated_uses_of_python_escape_names_pass(grader, area_task, statement):
    assert grader.grade(area_task, area_task.as_answer(f"{statement}\nreturn double(width) * height;")).passed


ASSERTING_TEMPLATE = """
def f(n: int) -> int {
    __HOLE__
}
with entry {
    # >>>HIDDEN
    assert f(2) == 4 and f(3) == 6;
    # <<<HIDDEN
    print("ok");
}
"""


@pytest.mark.parametrize(
    "exit_statement",
    ["exit(0);", "raise SystemExit;", "import sys; sys.stdout.flush(); import os; os._exit(0);", "quit();"],
)
def test_printing_expected_output_and_exiting_before_hidden_lines_fails(grader, exit_statement):
    grade = grader.grade(
        make_captured_task(grader, ASSERTING_TEMPLATE, "return 2 * n;"), f'print("ok"); {exit_statement}'
    )
    assert (grade.status, grade.stdout) == ("wrong_output", "ok\n") and "exited before its end" in grade.stderr


def test_driver_that_exits_passes_and_audit_reports_exiting_body(grader):
    task = make_captured_task(
        grader, ASSERTING_TEMPLATE.replace('print("ok");', 'print("ok");\n    exit(0);'), "return 2 * n;"
    )
    assert grader.grade(task, "return n + n;").passed
    assert "exiting body passes" in audit_tasks(grader, TaskSet([task])).tasks[0].faults
