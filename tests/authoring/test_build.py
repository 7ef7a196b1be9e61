import hashlib

import pytest

from jacrl import JacrlError, load_tasks
from jacrl.authoring.build import build_tasks
from jacrl.grading.validation import check_answer_forms
from tests.jac_tasks import driver

IMPL_DRIVER = """obj Box { has n: int; def twice -> int; }
impl Box.twice -> int {
\tbase = self.n;
\t#>>>HOLE  instruction="Gib "doppelt" zurück, wie \\"2n\\" – 二倍."   id = "größe"
\tbase *= 2;
\t#<<<HOLE
\treturn base;
}
with entry { print(Box(n=2).twice(), "é"); }
"""


def write(directory, files):
    for name, text in files.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_bytes(text.encode())
    return directory


def read_files(directory):
    return {path.relative_to(directory): path.read_bytes() for path in directory.rglob("*") if path.is_file()}


def test_drivers_with_varied_formatting_and_imports_build_and_pass(grader, tmp_path):
    files = {
        "impl.jac": IMPL_DRIVER,
        "windows.jac": "\ufeff\r\n" + driver("windows").replace("\n", " \r\n"),
        "clean.jac": driver("clean"),
        "maths/third.jac": driver("third", "return len(rapidfuzz.__name__) * n;", "import rapidfuzz;\n"),
        "local.jac": driver("local", "return triple(n);", "import from helper { triple }\n"),
        "helper.jac": "def triple(n: int) -> int;",
        "helper.impl.jac": "impl triple(n: int) -> int { return 3 * n; }",
    }
    build_tasks(grader, write(tmp_path / "drivers", files), tmp_path / "tasks")
    tasks = load_tasks(tmp_path / "tasks")
    expected_outputs = {"größe": "4 é\n", "windows": "4\n", "clean": "4\n", "third": "18\n", "local": "6\n"}
    assert {task.id: task.expected_stdout for task in tasks} == expected_outputs
    assert tasks["größe"].instruction == 'Gib "doppelt" zurück, wie "2n" – 二倍.'
    assert (tasks["windows"].template, tasks["windows"].source) == (tasks["clean"].template, tasks["clean"].source)
    assert tasks["third"].family == "maths" and len(tasks.split("train")) > 0
    assert check_answer_forms(grader, tasks) >= 25


def test_all_errors_are_reported_together_and_the_output_directory_is_unchanged(grader, tmp_path):
    drivers, output = write(tmp_path / "drivers", {"good.jac": driver("good")}), tmp_path / "tasks"
    build_tasks(grader, drivers, output)
    (output / "notes.md").write_text("mine")
    build_tasks(grader, drivers, output)
    expected_files = read_files(output)
    invalid_drivers = {
        "none.jac:1: no hole": "with entry { print(1); }",
        "two.jac:10: second HOLE marker (the first is on line 2)": driver("a") + driver("b"),
        "repeat.jac:2: repeats the id 'good'": driver("good"),
        "unsafe.jac:2: unsafe id": driver("../up"),
        "typo.jac:2: unknown or repeated key 'instrution'": driver("typo", attributes='instrution="x"'),
        "crash.jac:2: does not run": driver("crash", "return n // 0;"),
        "silent.jac:2: prints nothing": driver("silent", calls="f(1);"),
        "random_output.jac:3: not deterministic": driver(
            "random_output", "return random.random();", "import random;\n"
        ),
        "sets.jac:2: not deterministic": driver("sets", 'return set("abcdefgh");'),
        "open.jac:9: never closed": driver("open") + "# >>>HIDDEN\n",
    }
    write(drivers, {message.partition(":")[0]: text for message, text in invalid_drivers.items()})
    with pytest.raises(JacrlError) as error_info:
        build_tasks(grader, drivers, output)
    assert [message for message in invalid_drivers if message not in str(error_info.value)] == []
    assert read_files(output) == expected_files and (output / "notes.md").read_text() == "mine"


def test_directory_of_unrelated_files_is_never_replaced(grader, tmp_path):
    with pytest.raises(JacrlError, match="not a task directory"):
        build_tasks(grader, write(tmp_path, {"a.jac": driver("a")}), tmp_path)


@pytest.mark.parametrize("marker", ["# >>>hidden", "# >>HIDDEN", "# >>> Hiden", "f(1); # >>>HIDDEN", "# HIDDEN >>>"])
def test_a_misspelled_marker_is_an_error_with_its_line(grader, tmp_path, marker):
    text = driver("a", calls=f"print(f(2));\n    {marker}\n    print(f(3));\n    # <<<hidden")
    with pytest.raises(JacrlError, match=r"a\.jac:8: .* is not a valid marker"):
        build_tasks(grader, write(tmp_path / "drivers", {"a.jac": text}), tmp_path / "tasks")


def test_split_sizes_for_an_existing_directory_are_applied_or_rejected(grader, tmp_path):
    def build_corpus(count, **sizes):
        texts = [hashlib.sha256(bytes(number)).hexdigest() for number in range(count)]
        files = {
            f"d{n}.jac": driver(f"d{n}", f'return n + len("{text}");', attributes=f'instruction="{text}"')
            for n, text in enumerate(texts)
        }
        return build_tasks(grader, write(tmp_path / "drivers", files), tmp_path / "tasks", **sizes).tasks

    assert len(build_corpus(6, holdout=1, dev=0).split("holdout")) == 1
    with pytest.raises(JacrlError, match="--holdout 4 cannot be applied"):
        build_corpus(6, holdout=4)
    assert len(build_corpus(9, holdout=4).split("holdout")) == 4
