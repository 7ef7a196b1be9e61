import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.jac_tasks import make_captured_task

PARTS = [
    "node Stop {\n    has name: str;\n    has riders: int = 0;\n}",
    "node Depot {\n    has size: int | None = None;\n}",
    """walker Bus {
    has total: int = 0;
    can board with Stop entry { extra = here.riders; self.total += extra; }
    can drive with Stop entry { if self.total < 10 { visit [-->]; } }
    can park with Depot entry { disengage; }
    def fare(rate: int = 2) -> int { return sum([rate * i for i in range(self.total)]); }
}""",
]
GOLD = "\n\n".join(PARTS)
DRIVER = """
__HOLE__
# >>>HIDDEN
with entry {
    a = Stop("a", 4);
    root ++> a;
    a ++> Stop("b", 6) ++> Stop("c", 1);
    bus = a spawn Bus();
    print(bus.total, bus.fare(), sep="|");
    print(len([root -->]));
}
# <<<HIDDEN
"""
BOARD = "can board with Stop entry { extra = here.riders; self.total += extra; }"
DRIVE = "can drive with Stop entry { if self.total < 10 { visit [-->]; } }"
PARK = "can park with Depot entry { disengage; }"
EQUIVALENT_REWRITES = [
    lambda source: source.replace("has name: str;\n    has riders", "has name: str, riders"),
    lambda source: source.replace("extra", "more").replace("* i for i in", "* k for k in"),
    lambda source: source.replace("walker Bus", '# a comment\n"""A bus."""\nwalker Bus'),
    lambda source: source.replace("    def fare", '    """The fare."""\n    def fare'),
    lambda source: source.replace("; ", ";\n\n\t"),
    lambda source: source.replace("int | None", "None | int"),
    lambda source: source.replace("self.total < 10", "(self.total < 10)"),
    lambda source: (
        source.replace(PARK, "can park with Depot entry;") + "\nimpl Bus.park with Depot entry { disengage; }"
    ),
    lambda source: source + "\ndef helper -> int { return 1; }\nobj Spare {}",
    lambda source: source.replace("has total: int = 0;", "has total: int = 0; def spare { ; }"),
    lambda source: source + '\nwith entry { root ++> Depot(); print("demo"); }',
]
DECLARATION_CHANGES = [
    ("riders: int = 0", "riders: int = 1"),
    ("riders: int = 0", "riders: float = 0"),
    ("has size: int | None = None;", "has size: int | None = None, spare: int = 0;"),
    ("has name: str;\n    has riders: int = 0;", "has riders: int = 0;\n    has name: str = '';"),
    ("park with Depot entry", "park with Depot exit"),
    ("park with Depot entry", "park with Root entry"),
    ("rate: int = 2", "rate: int = 2, tip: int = 0"),
    ("-> int", "-> float"),
    ("node Depot", "obj Depot"),
    ("node Depot", "node Depot(Stop)"),
    (PARK, ""),
    (PARK, PARK + " can spare with Root exit { ; }"),
    (f"{BOARD}\n    {DRIVE}", f"{DRIVE}\n    {BOARD}"),
]


@pytest.fixture(scope="module")
def task(grader):
    return make_captured_task(grader, DRIVER, GOLD, track="jac-file")


@given(st.permutations(PARTS), st.lists(st.sampled_from(range(len(EQUIVALENT_REWRITES))), unique=True))
def test_semantics_preserving_rewrites_are_fully_equivalent(grader, task, parts, rewrites):
    text = "\n\n".join(parts)
    for rewrite_index in sorted(rewrites, key=lambda index: index != 7):
        text = EQUIVALENT_REWRITES[rewrite_index](text)
    grade = grader.grade(task, task.as_answer(text))
    assert grade.passed and grade.diagnostics["fully_equivalent"] == 1, grade


@given(st.sampled_from(DECLARATION_CHANGES), st.permutations(PARTS))
def test_changed_declarations_fail(grader, task, change, parts):
    grade = grader.grade(task, "\n\n".join(parts).replace(*change))
    assert not grade.passed and grade.diagnostics["declarations_equivalent"] == 0


@pytest.mark.parametrize("change", [("+= extra", "-= extra"), ("< 10", "<= 10"), ("rate * i", "rate + i")])
def test_correct_declarations_with_wrong_behaviour_fail(grader, task, change):
    grade = grader.grade(task, GOLD.replace(*change))
    assert grade.status == "wrong_output"
    assert (grade.diagnostics["declarations_equivalent"], grade.diagnostics["fully_equivalent"]) == (1, 0)
    assert 0.9 < grade.diagnostics["tree_sim"] < 1


def test_edge_endpoint_types_are_ignored(grader):
    task = make_captured_task(grader, DRIVER, f"{GOLD}\nedge Road {{}}", track="jac-file")
    assert grader.grade(task, f"{GOLD}\nedge Road: Stop --> Stop {{}}").passed


def test_abilities_on_unrelated_events_may_be_reordered(grader, task):
    assert grader.grade(task, GOLD.replace(PARK, "").replace(BOARD, f"{PARK} {BOARD}")).passed


def test_different_algorithm_with_debug_prints_passes(grader, task):
    closed_form = 'print("debug"); return rate * self.total * (self.total - 1) // 2;'
    grade = grader.grade(task, GOLD.replace("return sum([rate * i for i in range(self.total)]);", closed_form))
    assert grade.passed and grade.diagnostics["fully_equivalent"] == 0 and grade.stdout == "10|90\n1\n"


@pytest.mark.parametrize("exit_statement", ["", "exit(0);", "import os; os._exit(0);"])
def test_printing_expected_output_or_exiting_fails(grader, task, exit_statement):
    replay_code = f"print({task.expected_stdout!a}, end='', flush=True); {exit_statement}"
    incomplete_file = GOLD.replace("self.total += extra;", "")
    for text in (
        f"{incomplete_file}\nwith entry {{ {replay_code} }}",
        incomplete_file.replace("extra = here.riders;", replay_code),
    ):
        assert not grader.grade(task, text).passed


def test_file_block_is_chosen_over_usage_example(grader, task):
    answer = f"Use it so:\n```jac\nwith entry {{ print(1); }}\n```\nThe file:\n{task.answer}\n```\n10|90\n```"
    assert grader.grade(task, answer).body == GOLD
