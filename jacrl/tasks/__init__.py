"""Tasks, their storage format and their prompt."""

from jacrl.tasks.storage import load_tasks
from jacrl.tasks.task import HOLE, SPLITS, Task
from jacrl.tasks.taskset import TaskSet

__all__ = ["HOLE", "SPLITS", "Task", "TaskSet", "load_tasks"]
