"""Compute a grade's five terms, and combine them into its reward."""

import difflib
import math
import textwrap
from collections.abc import Callable, Mapping
from dataclasses import replace
from numbers import Real
from typing import Any

from rapidfuzz.distance import Indel

from jacrl.errors import JacrlError
from jacrl.grading.grade import Grade, Status
from jacrl.languages.base import Extraction, Run
from jacrl.tasks import Task

WEIGHTS = {"compiles": 0.25, "runs": 0.25, "output": 0.25, "idiom": 0.10, "body_sim": 0.15}
FULL_IDIOM_POINTS = 8
FORMULAS = ("dense_v2", "pass_first")
SIMILARITIES = ("rapidfuzz", "difflib")
type FormulaOption = str | Callable[[Grade], float]


class Formula:
    """A reward formula: a name in ``FORMULAS``, a function of the grade, or such a function's ``MODULE:NAME``.

    ``weights`` replaces some of dense v2's. A function gets the grade with the weighted sum as its ``reward``.
    """

    def __init__(
        self,
        formula: FormulaOption = "dense_v2",
        similarity: str = "rapidfuzz",
        weights: Mapping[str, float] | None = None,
    ) -> None:
        if similarity not in SIMILARITIES:
            raise JacrlError(f"unknown similarity {similarity!r}; choose {' or '.join(SIMILARITIES)}")
        if not callable(formula) and formula not in FORMULAS and ":" not in str(formula):
            raise JacrlError(f"unknown formula {formula!r}; choose {', '.join(FORMULAS)} or MODULE:FUNCTION")
        self.similarity, self.weights = similarity, validate_weights(weights or {})
        """``weights`` has only those that differ from dense v2's."""
        self.name = self.identity = str(formula)
        self._function: Callable[[Grade], float] | None = None
        if formula not in FORMULAS:
            from jacrl.io.imports import describe_callable, import_callable

            self._function = formula if callable(formula) else import_callable(formula, "formula")
            self.identity = describe_callable(self._function)
            self.name = self.identity.partition("#")[0].strip("<>")

    @property
    def label(self) -> str:
        """The formula with its changed weights, as evals record it."""
        changes = " ".join(f"{name}={weight:g}" for name, weight in self.weights.items())
        return f"{self.identity}({changes})" if changes else self.identity

    def compute_similarity(self, candidate: str, reference: str) -> float:
        if self.similarity == "difflib":
            return difflib.SequenceMatcher(None, candidate, reference).ratio()
        return Indel.normalized_similarity(candidate, reference)

    def grade(self, task: Task, reading: Extraction, run: Run | None) -> Grade:
        """Grade what was extracted and run. ``run`` is ``None`` if there was no code."""
        status = _classify_run(task, run)
        runs = status in ("passed", "wrong_output")
        stdout, stderr = (run.outcome.stdout, _explain_run(run)) if run else ("", "")
        is_exact = stdout == task.expected_stdout
        osim = 0.0 if not runs else 1.0 if is_exact else self.compute_similarity(stdout, task.expected_stdout)
        body, refbody = (textwrap.dedent(code).strip() for code in (reading.body, task.refbody))
        terms: dict[str, Any] = {
            "compiles": float(run is not None and run.compiled),
            "runs": float(runs),
            "output": 1.0 if status == "passed" else 0.5 * osim,
            "idiom": min(reading.idiom_points / FULL_IDIOM_POINTS, 1.0) * runs,
            "body_sim": self.compute_similarity(body, refbody),
        }
        grade = Grade(
            task_id=task.id,
            status=status,
            reward=0.0,
            osim=osim,
            body=reading.body,
            stdout=stdout.encode(errors="surrogateescape").decode(errors="replace"),
            stderr=stderr,
            expected_stdout=task.expected_stdout,
            diagnostics=dict(run.diagnostics) if run else {},
            **terms,
        )
        return self.assign_reward(grade)

    def assign_reward(self, grade: Grade) -> Grade:
        """Return ``grade`` with the reward of this formula. A ``grader_error`` keeps ``None``."""
        if grade.reward is None:
            return grade
        weights = WEIGHTS | self.weights
        is_maximal = grade.passed and self.identity == "pass_first"
        total = sum(weights[name] * value for name, value in grade.terms.items())
        grade = replace(grade, reward=math.fsum(max(weight, 0) for weight in weights.values()) if is_maximal else total)
        if self._function is None:
            return grade
        reward = self._function(grade)
        if not isinstance(reward, Real) or not math.isfinite(reward):
            raise JacrlError(
                f"the formula {self.name} returned {reward!r} for {grade.task_id}; expected a finite number"
            )
        return replace(grade, reward=float(reward))


def validate_weights(weights: Mapping[str, float]) -> dict[str, float]:
    """Return those of ``weights`` that differ from dense v2's, or raise for an unknown term or a bad value."""
    if not isinstance(weights, Mapping):
        raise JacrlError(f"weights is {weights!r}; expected a mapping such as {{'output': 0.5}}")
    for name, weight in weights.items():
        if name not in WEIGHTS:
            raise JacrlError(f"weights has the unknown term {name!r}; choose from {', '.join(WEIGHTS)}")
        if not isinstance(weight, Real) or not math.isfinite(weight):
            raise JacrlError(f"weights[{name!r}] is {weight!r}; expected a finite number")
    return {name: float(weights[name]) for name, default in WEIGHTS.items() if weights.get(name, default) != default}


def _classify_run(task: Task, run: Run | None) -> Status:
    if run is None:
        return "no_code"
    if run.outcome.exceeded:
        return "timeout" if run.outcome.timed_out else "limit"
    if not run.compiled:
        return "compile_error"
    if not run.outcome.ok:
        return "runtime_error"
    return "passed" if run.matches_stdout(task.expected_stdout) else "wrong_output"


def _explain_run(run: Run) -> str:
    limit = run.outcome.exceeded and f"stopped at the limit {run.outcome.exceeded}"
    return "\n".join(part for part in (run.outcome.stderr, run.mismatch, limit) if part)
