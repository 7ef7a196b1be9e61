"""The graded completions of one prompt, and their ``outcome_first`` advantages."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, stdev
from typing import Literal

Outcome = Literal["all_pass", "mixed", "all_fail"]
MIN_STANDARD_DEVIATION = 0.25
"""Scores are never divided by less: the weight of ``compiles``. A smaller difference gives a smaller advantage."""
MIN_SIGNAL = 0.1
"""A group whose advantages are all below this is not worth an update."""


@dataclass(frozen=True)
class Rollout:
    """One graded completion."""

    task_id: str
    text: str
    status: str
    reward: float
    """The grader's reward with the exploit penalty."""
    extra_reward: float = 0.0
    """The weighted sum of the user's other reward functions."""

    @property
    def passed(self) -> bool | None:
        """``None`` for a grader error."""
        return None if self.status == "grader_error" else self.status == "passed"


@dataclass(frozen=True)
class Group:
    rollouts: tuple[Rollout, ...]

    @property
    def task_id(self) -> str:
        return self.rollouts[0].task_id

    @property
    def outcome(self) -> Outcome | None:
        """``None`` if the grader failed on every completion."""
        verdicts = {rollout.passed for rollout in self.rollouts} - {None}
        if not verdicts:
            return None
        return "mixed" if len(verdicts) == 2 else "all_pass" if True in verdicts else "all_fail"

    def compute_scores(self) -> list[float | None]:
        """Return pass or fail if any completion passed, and otherwise the dense reward. Extra rewards are added."""
        is_dense = self.outcome == "all_fail"
        return [
            None if rollout.passed is None else (rollout.reward if is_dense else rollout.passed) + rollout.extra_reward
            for rollout in self.rollouts
        ]


def compute_advantages(groups: Sequence[Group], dense_weight: float, scaling: str = "group") -> list[list[float]]:
    """Return each group's advantages. Those of a group without a pass are multiplied by ``dense_weight``.

    ``scaling`` is TRL's ``scale_rewards``: ``group``, ``batch`` or ``none``. A grader error has an advantage of 0.
    """
    scores_by_group = [group.compute_scores() for group in groups]
    batch_scale = _compute_scale([score for scores in scores_by_group for score in scores if score is not None])
    advantages = []
    for group, scores in zip(groups, scores_by_group, strict=True):
        judged = [score for score in scores if score is not None]
        if len(set(judged)) < 2:
            advantages.append([0.0] * len(scores))
            continue
        scale = {"group": _compute_scale(judged), "batch": batch_scale, "none": 1.0}[scaling]
        factor, mean = (dense_weight if group.outcome == "all_fail" else 1.0) / scale, fmean(judged)
        advantages.append([0.0 if score is None else factor * (score - mean) for score in scores])
    return advantages


def has_signal(advantages: Sequence[float]) -> bool:
    return max(map(abs, advantages)) >= MIN_SIGNAL


def get_priority(group: Group, advantages: Sequence[float]) -> tuple[bool, float]:
    """Return a sort key: mixed groups first, all equal, and then the others by their largest advantage."""
    return (False, 0.0) if group.outcome == "mixed" else (True, -max(map(abs, advantages)))


def _compute_scale(scores: Sequence[float]) -> float:
    return max(stdev(scores) if len(scores) > 1 else 0.0, MIN_STANDARD_DEVIATION)
