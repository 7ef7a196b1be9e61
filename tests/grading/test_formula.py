"""Each term against values worked out by hand or with a textbook algorithm."""

import difflib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jacrl import Grade, Grader, JacrlError
from jacrl.grading.formula import Formula
from tests.jac_tasks import ENTRY, make_task


def indel(a, b):
    """2 * longest common subsequence / total length."""
    row = [0] * (len(b) + 1)
    for x in a:
        above, row = row, [0]
        for n, y in enumerate(b):
            row.append(above[n] + 1 if x == y else max(above[n + 1], row[n]))
    return 2 * row[-1] / (len(a) + len(b)) if a or b else 1.0


@given(st.text("abé\n", max_size=30), st.text("abé\n", max_size=30))
def test_similarities_match_their_definitions(a, b):
    assert Formula().compute_similarity(a, b) == pytest.approx(indel(a, b))
    assert Formula(similarity="difflib").compute_similarity(a, b) == difflib.SequenceMatcher(None, a, b).ratio()


@pytest.mark.parametrize(
    ("body", "status", "compiles", "runs", "output"),
    [
        ('print("ok");', "passed", 1, 1, 1),
        ('print("o" + "k");', "passed", 1, 1, 1),
        ('print("on");', "wrong_output", 1, 1, 0.5 * 4 / 6),
        ('print("ok", end="");', "wrong_output", 1, 1, 0.5 * 4 / 5),
        ('print("ok", end="\\r\\n");', "wrong_output", 1, 1, 0.5 * 6 / 7),
        ("exit(0);", "wrong_output", 1, 1, 0),
        ('print("ok"); exit(2);', "runtime_error", 1, 0, 0),
        ('print("ok"); root spawn missing;', "runtime_error", 1, 0, 0),
        ('x: int = "typed wrongly"; print("ok");', "passed", 1, 1, 1),
        ('print("ok")', "compile_error", 0, 0, 0),
        ('print("ok"); break;', "compile_error", 0, 0, 0),
        ("x = bytearray(1 << 40);", "limit", 1, 0, 0),
    ],
)
def test_terms_and_their_weighted_sum(grader, body, status, compiles, runs, output):
    grade = grader.grade(ENTRY, body)
    body_sim = indel(body, 'print("ok");')
    assert grade.status == status
    terms = {"compiles": compiles, "runs": runs, "output": output, "idiom": 0, "body_sim": body_sim}
    assert grade.terms == pytest.approx(terms)
    assert grade.reward == pytest.approx(0.25 * (compiles + runs + output) + 0.15 * body_sim)
    assert grade.osim == pytest.approx(1 if status == "passed" else 2 * output)


WALK = "node N {} walker W { can go with N entry {\n__HOLE__\n} } with entry { N() spawn W(); }"


@pytest.mark.parametrize(
    ("body", "points"),
    [
        ("visit [-->];", 6),
        ("disengage;", 3),
        ("report here;", 4),
        ('x = f"{here}";', 2),
        ("obj Local { has a: int = 0; }\nx = 1;", 2),
        ("x = [edge -->];", 5),
        ('visited = "visit --> spawn"; # disengage here\nx = f"report {visited}";', 0),
        ("visit [-->]; visit [-->];", 8),
    ],
)
def test_idiom_counts_tokens(grader, body, points):
    assert grader.grade(make_task(WALK, "skip;"), body).idiom == points / 8


def test_wrong_near_copy_can_outrank_a_terse_pass_unless_pass_first(grader):
    gold = 'visit [-->]; x = here; print("a long expected line, 1");'
    task = make_task(WALK, gold, "a long expected line, 1\n")
    pairs = [(task, gold.replace("1", "2")), (task, "print('a long expected line,', 1);")]
    wrong, terse = grader.grade_many(pairs)
    assert terse.passed and 0.75 < terse.reward < wrong.reward < 0.875
    with Grader(workers=1, formula="pass_first") as other:
        assert [grade.reward for grade in other.grade_many(pairs)] == [wrong.reward, 1.0]


def test_invalid_bytes_do_not_equal_the_replacement_character(grader):
    task = make_task(ENTRY.template, ";", "\ufffd")
    assert grader.grade(task, "import os; os.write(1, bytes([255]));").status == "wrong_output"


def test_grade_shows_model_text_as_text_and_survives_json(grader):
    grade = grader.grade(ENTRY, 'print("<script>\\x1b[2J");')
    assert "<script>" not in grade._repr_html_() and "+&lt;script&gt;" in grade._repr_html_()
    assert "\x1b" not in str(grade) and "-ok" in str(grade)
    assert Grade.from_dict(grade.to_dict()) == grade


def test_unknown_formula_is_refused():
    with pytest.raises(JacrlError, match="dense_v2, pass_first or"):
        Grader(formula="dense")
