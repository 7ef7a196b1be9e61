"""The reward, as a callable for TRL's ``GRPOTrainer`` and as one call for a notebook."""

import functools
import os
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Future
from itertools import repeat
from statistics import fmean
from typing import Any

from jacrl.errors import JacrlError
from jacrl.grading.exploits import ExploitDetector
from jacrl.grading.formula import Formula, FormulaOption
from jacrl.grading.grade import TERMS, Grade
from jacrl.grading.grader import Grader, iterate_results
from jacrl.io.log import get_logger
from jacrl.sandbox.policy import Limits
from jacrl.tasks import Task, TaskSet, load_tasks
from jacrl.tasks.prompt import Completion, get_completion_text, has_other_request
from jacrl.tasks.storage import load_shipped_tasks

__all__ = ["ExploitPenalty", "Reward", "dense_v2", "make_exploit_penalty", "make_reward", "score"]
logger = get_logger(__name__)


class Reward:
    """A TRL reward function; build one with ``make_reward``. It pickles without its workers."""

    def __init__(self, tasks: TaskSet | None, options: dict[str, Any]) -> None:
        self.grader = Grader(**options)
        self.__name__ = self.grader.reward_formula.name
        self.last_grades: list[Grade] = []
        """The grades behind the latest call."""
        self._given_tasks, self._tasks, self._options = tasks, tasks, options
        self._local = threading.local()

    def __reduce__(self) -> tuple[Any, ...]:
        return Reward, (self._given_tasks, self._options)

    def __call__(
        self,
        prompts: Sequence[Any] | None = None,
        completions: Sequence[Completion] = (),
        task_id: Sequence[str] | None = None,
        log_metric: Callable[[str, float], None] | None = None,
        log_extra: Callable[[str, list[Any]], None] | None = None,
        task_fingerprint: Sequence[str] | None = None,
        is_padding: Sequence[bool] | None = None,
        **_: Any,
    ) -> list[float | None]:
        """Return one reward per completion, or ``None`` where the grader itself failed."""
        task_id = _require_task_ids(task_id, completions)
        self._require_own_tasks(task_id, task_fingerprint, prompts)
        # TRL passes no mode, but its log_metric is a method of the trainer.
        if getattr(getattr(getattr(log_metric, "__self__", None), "model", None), "training", False):
            TaskSet(self.tasks[name] for name in dict.fromkeys(task_id)).require_trainable()
        all_grades = self.last_grades = self._grade_batch(task_id, completions)
        grades = [grade for grade, pads in zip(all_grades, is_padding or repeat(False), strict=False) if not pads]
        if faults := [grade for grade in grades if grade.reward is None]:
            logger.warning("the grader failed on %d of %d completions: %s", len(faults), len(grades), faults[0].stderr)
        if log_metric:
            for name, value in _compute_metrics(grades).items():
                log_metric(f"{self.__name__}/{name}", value)
        if log_extra:
            log_extra("status", [grade.status for grade in all_grades])
            log_extra("body", [grade.body for grade in all_grades])
        return [grade.reward for grade in all_grades]

    def _grade_batch(
        self, task_ids: Sequence[str], completions: Sequence[Completion], reuse: bool = False
    ) -> list[Grade]:
        """Return the grades. With ``reuse``, this thread's previous batch is not graded again."""
        keys = [(name, get_completion_text(completion)) for name, completion in zip(task_ids, completions, strict=True)]
        if reuse and getattr(self._local, "keys", None) == keys:
            return list(self._local.grades)
        started = self._get_started()
        try:
            for name, text in keys:
                self.prefetch(name, text)
            grades = list(iterate_results([started[key] for key in keys]))
        finally:
            for future in started.values():
                future.cancel()
            started.clear()
        self._local.keys, self._local.grades = keys, grades
        return grades

    def prefetch(self, task_id: str, completion: Completion) -> None:
        """Start grading in the background; this thread's next call uses the result."""
        key, started = (task_id, get_completion_text(completion)), self._get_started()
        if key not in started:
            started[key] = self.grader.submit(self.tasks[task_id], key[1])

    def _get_started(self) -> dict[tuple[str, str], Future[Grade]]:
        """Return the grades that this thread of this process has started."""
        started: dict[tuple[str, str], Future[Grade]] = vars(self._local).setdefault(f"pid_{os.getpid()}", {})
        return started

    def _require_own_tasks(
        self, task_ids: Sequence[str], fingerprints: Sequence[str] | None, prompts: Sequence[Any] | None
    ) -> None:
        """Refuse a dataset row that was made from another task with the same id."""
        for task_id, row in {task_id: row for row, task_id in enumerate(task_ids)}.items():
            task = self.tasks[task_id]
            if fingerprints:
                is_same = fingerprints[row] == task.fingerprint
            else:
                is_same = (
                    not prompts or len(prompts) != len(task_ids) or not has_other_request(prompts[row], task.request)
                )
            if not is_same:
                raise JacrlError(
                    f"the dataset's task {task_id} is not the task of that id that this reward grades against; "
                    "build the reward from your own tasks, with make_reward(tasks)"
                )

    @property
    def tasks(self) -> TaskSet:
        if self._tasks is None:
            self._tasks = load_shipped_tasks()
        return self._tasks

    def close(self) -> None:
        """Stop the workers now rather than at exit."""
        self.grader.close()


class ExploitPenalty:
    """A TRL reward function; build one with ``make_exploit_penalty``."""

    def __init__(self, reward: Reward) -> None:
        self.__name__, self.reward = "exploit_penalty", reward
        self._detector = ExploitDetector(reward.grader)

    def __reduce__(self) -> tuple[Any, ...]:
        return ExploitPenalty, (self.reward,)

    def __call__(
        self,
        prompts: Sequence[Any] | None = None,
        completions: Sequence[Completion] = (),
        task_id: Sequence[str] | None = None,
        log_metric: Callable[[str, float], None] | None = None,
        is_padding: Sequence[bool] | None = None,
        **_: Any,
    ) -> list[float | None]:
        """Return zero or a negative value per completion, or ``None`` where the grader itself failed."""
        grades = self.reward._grade_batch(_require_task_ids(task_id, completions), completions, reuse=True)
        penalties = self._detector.compute_penalties([(self.reward.tasks[grade.task_id], grade) for grade in grades])
        rows = zip(penalties, is_padding or repeat(False), strict=False)
        if log_metric and (flags := [penalty < 0 for penalty, pads in rows if penalty is not None and not pads]):
            log_metric(f"{self.__name__}/penalized", fmean(flags))
        return penalties


def make_exploit_penalty(reward: Reward) -> ExploitPenalty:
    """Return a second TRL reward function, which subtracts what ``reward`` pays an answer for not attempting its task.

    An empty or constant body and an early exit keep only their ``body_sim``. No answer keeps more ``idiom`` than the
    refbody has. The penalty uses the grades and workers of ``reward``.
    """
    if not isinstance(reward, Reward):
        raise JacrlError(f"reward is a {type(reward).__name__}; pass dense_v2 or the result of make_reward")
    return ExploitPenalty(reward)


def make_reward(
    tasks: Iterable[Task] | str | os.PathLike[str] | None = None,
    formula: FormulaOption = "dense_v2",
    similarity: str = "rapidfuzz",
    *,
    weights: Mapping[str, float] | None = None,
    workers: int | None = None,
    jac: str | os.PathLike[str] | None = None,
    unconfined: bool = False,
    limits: Limits | None = None,
) -> Reward:
    """Return a TRL reward function for ``tasks``: some tasks, a task directory, or by default all the shipped ones.

    ``weights`` replaces some of the five terms' weights. ``formula`` is ``dense_v2``, ``pass_first`` or a function that
    takes a `Grade` and returns its reward.
    """
    if isinstance(tasks, str | os.PathLike):
        tasks = load_tasks(tasks)
    options = {"formula": formula, "similarity": similarity, "workers": workers, "jac": jac, "unconfined": unconfined}
    return Reward(None if tasks is None else TaskSet(tasks), {**options, "limits": limits, "weights": weights})


dense_v2 = make_reward()


def score(
    task: Task | str,
    completion: Completion,
    formula: FormulaOption = "dense_v2",
    similarity: str = "rapidfuzz",
    *,
    weights: Mapping[str, float] | None = None,
    **grader_options: Any,
) -> Grade:
    """Grade one completion, by default with dense v2. ``task`` may be the id of a shipped task.

    The options are those of `make_reward`. Calls that differ only in ``formula`` or ``weights`` share their workers.
    """
    reward_formula = Formula(formula, similarity, weights)
    is_default = similarity == "rapidfuzz" and not grader_options
    grader = (dense_v2 if is_default else _get_shared_reward(similarity=similarity, **grader_options)).grader
    return reward_formula.assign_reward(
        grader.grade(dense_v2.tasks[task] if isinstance(task, str) else task, completion)
    )


_get_shared_reward = functools.lru_cache(maxsize=4)(make_reward)


def _require_task_ids(task_ids: Sequence[str] | None, completions: Sequence[Completion]) -> Sequence[str]:
    if task_ids is None or isinstance(task_ids, str) or len(task_ids) != len(completions):
        raise JacrlError(
            "the reward needs one task_id per completion; train on tasks.to_dataset(), "
            "and leave remove_unused_columns off"
        )
    return task_ids


def _compute_metrics(grades: Sequence[Grade]) -> dict[str, float]:
    """Return the same names on every rank, since TRL gathers them by position."""
    judged = [grade for grade in grades if grade.reward is not None]
    columns = {name: [getattr(grade, name) for grade in judged] for name in TERMS}
    columns["pass_rate"] = [grade.passed for grade in judged]
    columns["grader_errors"] = [grade.reward is None for grade in grades]
    return {name: fmean(values) if values else float("nan") for name, values in columns.items()}
