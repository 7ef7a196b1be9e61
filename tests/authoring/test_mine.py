from jacrl.authoring.build import build_tasks
from jacrl.authoring.mine import mine_project
from jacrl.grading.validation import check_answer_forms
from tests.authoring.test_build import write

PROJECT = {
    "main.jac": '''"""The app."""
import from shapes { Square, twice as double }
import tools.text;
import from plain { BASE }

"""Say "hi" to
the name."""
def greet(name: str) -> str { return "hi " + name; }
def unused -> int { return 1; }
def quiet { x = 1; }
def bare -> int { return 7; }
def told -> int { return BASE; }
sem told = "Return the base.";

with entry { quiet(); print(greet("a"), Square(side=3).area(), double(2), tools.text.shout("x"), bare(), told()); }
''',
    "shapes.jac": '''"""Shapes."""
obj Square {
    has side: int;
    """The area."""
    def area -> int;
}
"""Double n."""
def twice(n: int) -> int { return 2 * n; }
''',
    "impl/shapes.impl.jac": "impl Square.area -> int {\n    return self.side ** 2;\n}\n",
    "tools/text.jac": '"""Text."""\n\n"""Upper-case it."""\ndef shout(s: str) -> str { return s.upper(); }',
    "plain.py": "BASE = 40\n",
    "broken.jac": "def f( {",
    "silent.jac": "def f -> int { return 1; }",
    "chance.jac": "import random; def f -> float { return random.random(); } with entry { print(f()); }",
    "api.jac": "walker:pub hello { can go with Root entry { report 1; } }",
    "script.jac": "with entry { print(1); }",
}


def test_mine_project_reports_every_file_and_unit(grader, tmp_path):
    source_directory, driver_directory = write(tmp_path / "src", PROJECT), tmp_path / "drivers"
    findings = mine_project(grader, source_directory, driver_directory)
    assert {finding.unit or finding.file: finding.result for finding in findings} == {
        **dict.fromkeys(("greet", "told", "Square.area", "twice", "shout"), "mined"),
        **dict.fromkeys(("shapes.jac", "impl/shapes.impl.jac", "tools/text.jac"), "part of another program"),
        "bare": "needs an instruction",
        "unused": "never exercised",
        "quiet": "does not affect the output",
        "broken.jac": "does not run",
        "silent.jac": "prints nothing",
        "chance.jac": "not deterministic",
        "api.jac": "needs a server",
        "script.jac": "has no units",
    }
    assert not (source_directory / ".jac").exists()
    build_result = build_tasks(grader, driver_directory, tmp_path / "tasks")
    assert {task.id: task.instruction for task in build_result.tasks} == {
        "main_greet": 'Say "hi" to the name.',
        "main_told": "Return the base.",
        "main_area": "The area.",
        "main_twice": "Double n.",
        "main_shout": "Upper-case it.",
    }
    assert {task.expected_stdout for task in build_result.tasks} == {"hi a 9 4 X 7 40\n"}
    assert check_answer_forms(grader, build_result.tasks[:1]) >= 5
    (incomplete_driver,) = build_result.drivers_without_instruction
    incomplete_driver.write_text(incomplete_driver.read_text().replace("TODO", "Return seven."))
    assert "kept your edited driver" in {
        finding.result for finding in mine_project(grader, source_directory, driver_directory)
    }
    assert "Return seven." in incomplete_driver.read_text()
