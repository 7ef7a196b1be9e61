"""Every shipped refbody passes in random combinations of all answer forms. ``JACRL_FORMS=10`` samples more of them."""

import os
import random
from dataclasses import replace
from functools import partial

import pytest

from jacrl import Grader, Limits, load_tasks
from tests.answer_forms import build_wrong_answer, sample_answer, wrap_in_fence

TRACKS = ("jac-hole", "jac-file", "node")


def read_enclosing_forms(task, language):
    forms = language.build_answer_forms(task) if task.track == "jac-hole" else {}
    return [
        text.partition("\n")[2].rpartition("\n")[0] for name, text in forms.items() if name not in ("bare", "fenced")
    ]


@pytest.mark.parametrize("track", TRACKS)
def test_every_shipped_refbody_passes_in_random_forms(grader, track):
    tasks, rng = load_tasks(track), random.Random(track)
    forms = grader.call_all_and_wait([(track, partial(read_enclosing_forms, task)) for task in tasks], "forms")
    sample_count = int(os.environ.get("JACRL_FORMS", 2 if track == "jac-hole" else 6))
    cases = [
        (task, sample_answer(rng, task, task_forms))
        for task, task_forms in zip(tasks, forms, strict=True)
        for _ in range(sample_count)
    ]
    grades = grader.grade_many(cases)
    failures = [(answer, grade.body) for (_, answer), grade in zip(cases, grades, strict=True) if not grade.passed]
    assert not failures, f"{len(failures)} of {len(cases)}, such as:\n" + "\n=====\n".join(
        map("\n--->\n".join, failures[:4])
    )


@pytest.mark.parametrize("track", TRACKS)
def test_block_selection_ignores_expected_output_and_extra_candidates(grader, track):
    for task in load_tasks(track)[:5]:
        wrong_block, correct_block = wrap_in_fence(build_wrong_answer(task)), task.answer
        wrong_final = f"{correct_block}\nOops, a mistake. Corrected:\n{wrong_block}"
        with_alternatives = (
            f"My answer:\n{wrong_block}\nAlternatively:\n{correct_block}\nAnother option:\n{correct_block}"
        )
        for answer in (wrong_final, with_alternatives):
            grade = grader.grade(task, answer)
            assert not grade.passed and "draft" in grade.body
            assert grader.grade(replace(task, expected_stdout="other\n"), answer).body == grade.body


@pytest.mark.parametrize("track", TRACKS)
def test_maximum_length_repetitive_completions_are_graded_within_cpu_limit(track):
    """The sandbox's CPU limit is the timer: superlinear extraction would end as ``limit`` or ``timeout``."""
    patterns = ["-", "(", '"""\n', "`", "'", "<think>", "```\n", "1 \n", "+\n", " ", "a", "...\n", "<code"]
    task = load_tasks(track)[0]
    with Grader(workers=1, limits=Limits(cpu_seconds=2)) as grader:
        statuses = {
            pattern: grader.grade(task, "x;\n" + pattern * (199_000 // len(pattern)) + "y").status
            for pattern in patterns
        }
    assert not {
        pattern: status for pattern, status in statuses.items() if status in ("timeout", "grader_error", "passed")
    }
