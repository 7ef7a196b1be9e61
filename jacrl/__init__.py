"""Train and evaluate code models on the Jac language."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from jacrl.errors import JacrlError
    from jacrl.grading.grade import Grade
    from jacrl.grading.grader import Grader
    from jacrl.sandbox.policy import Limits
    from jacrl.tasks import Task, TaskSet, load_tasks

__all__ = ["Grade", "Grader", "JacrlError", "Limits", "Task", "TaskSet", "load_tasks"]

# Imported lazily, because sandbox workers import this package and each memory page of theirs slows every fork.
_MODULE_BY_NAME = {
    "Grade": "grading.grade",
    "Grader": "grading.grader",
    "JacrlError": "errors",
    "Limits": "sandbox.policy",
}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'jacrl' has no attribute {name!r}")
    return getattr(importlib.import_module(f"jacrl.{_MODULE_BY_NAME.get(name, 'tasks')}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
