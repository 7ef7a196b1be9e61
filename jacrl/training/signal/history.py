"""What training has learned about its tasks. It decides which are drawn, and the weight of the dense reward."""

import random
from collections.abc import Collection, Sequence
from typing import Any

from jacrl.training.signal.groups import Group

SUFFICIENT_MIXED_SHARE = 0.1
"""From this share of mixed groups on, groups without a pass give no update."""
_SHARE_WINDOW = 64  # the number of recent groups that the moving average of that share covers
_WEIGHT_DECAY, _MIN_WEIGHT = 0.25, 0.05


class TaskHistory:
    """A view of ``state``, which holds only JSON values and is saved with each checkpoint. It is equal on all ranks."""

    def __init__(self, state: dict[str, Any]) -> None:
        self._state = state
        for key, initial in (("group_count", 0), ("rollout_count", 0), ("mixed_share", 0.0), ("streaks", {})):
            state.setdefault(key, initial)
        self._streaks: dict[str, int] = state["streaks"]  # by task id: consecutive groups that were not mixed

    @property
    def rollout_count(self) -> int:
        return int(self._state["rollout_count"])

    @property
    def task_count(self) -> int:
        """The number of distinct tasks that have been drawn."""
        return len(self._streaks)

    @property
    def dense_weight(self) -> float:
        """1 while no recent group was mixed, falling to 0 at `SUFFICIENT_MIXED_SHARE`."""
        return max(0.0, 1 - float(self._state["mixed_share"]) / SUFFICIENT_MIXED_SHARE)

    def record_groups(self, groups: Sequence[Group]) -> None:
        state = self._state
        for group in groups:
            state["rollout_count"] += len(group.rollouts)
            streak = self._streaks.setdefault(group.task_id, 0)
            if group.outcome is not None:
                is_mixed = group.outcome == "mixed"
                self._streaks[group.task_id] = 0 if is_mixed else streak + 1
                state["group_count"] += 1
                state["mixed_share"] += (is_mixed - state["mixed_share"]) / min(state["group_count"], _SHARE_WINDOW)

    def get_weight(self, task_id: str) -> float:
        """Return 1 for a task that is new or was last mixed, and less after each group that all passed or failed."""
        return max(_WEIGHT_DECAY ** self._streaks.get(task_id, 0), _MIN_WEIGHT)

    def draw_tasks(self, pool: Sequence[str], count: int, excluded: Collection[str], rng: random.Random) -> list[str]:
        """Return up to ``count`` distinct ids of ``pool``, drawn by weight."""
        candidates = [task_id for task_id in pool if task_id not in excluded]
        return sorted(candidates, key=lambda task_id: rng.expovariate(self.get_weight(task_id)))[:count]

    def replace_tasks(self, scheduled: Sequence[str], pool: Sequence[str], rng: random.Random) -> list[str]:
        """Keep each scheduled task with the probability of its weight, and draw others for the rest."""
        is_kept = [rng.random() < self.get_weight(task_id) for task_id in scheduled]
        kept = {task_id for task_id, keeps in zip(scheduled, is_kept, strict=True) if keeps}
        replacements = iter(self.draw_tasks(pool, is_kept.count(False), kept, rng))
        return [
            task_id if keeps else next(replacements, task_id) for task_id, keeps in zip(scheduled, is_kept, strict=True)
        ]
