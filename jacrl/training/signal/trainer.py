"""The part of the GRPO trainer that computes advantages and replaces the groups without signal."""

import random
from functools import cached_property
from itertools import batched, count
from typing import Any

from accelerate.utils import gather_object

from jacrl.errors import JacrlError
from jacrl.reward import ExploitPenalty
from jacrl.runs.batches import count_sampling_rounds
from jacrl.tasks.prompt import get_completion_text
from jacrl.training.shared_prefix.trl_internals import IS_PADDING, Batch, Example, HookedGRPOTrainer, ScoredRound
from jacrl.training.signal.group_stats import (
    INVERTED,
    ZERO_VARIANCE,
    compute_inverted_share,
    compute_outcome_shares,
    compute_zero_variance_share,
)
from jacrl.training.signal.groups import Group, Rollout, compute_advantages, get_priority, has_signal
from jacrl.training.signal.history import TaskHistory

ADVANTAGES = ("outcome_first", "dense")
# These are stored with the callbacks' states, which every checkpoint saves.
_SAW_ADVANTAGE_KEY, _HISTORY_KEY = "SawAdvantage", "TaskHistory"


class SignalGRPOTrainer(HookedGRPOTrainer):
    """With ``advantage="dense"`` the advantages are TRL's. See docs/signal.md for ``outcome_first``.

    ``resample_rounds`` is the most further batches that a step samples to replace its groups without signal.
    """

    sampling_round = 0
    """The index of the batch that the step is sampling."""

    def __init__(self, *args: Any, advantage: str = "dense", resample_rounds: int = 2, **kwargs: Any) -> None:
        if advantage not in ADVANTAGES:
            raise JacrlError(f"advantage is {advantage!r}; choose {' or '.join(ADVANTAGES)}")
        if resample_rounds < 0:
            raise JacrlError(f"resample_rounds is {resample_rounds}; it must be 0 or more")
        super().__init__(*args, **kwargs)
        self.advantage, self.resample_rounds = advantage, resample_rounds
        self.trained_groups: list[tuple[Group, list[float]]] = []
        """The groups of the latest training step with their advantages, on every rank."""
        self._grading_reward = next((reward for reward in self.reward_funcs if hasattr(reward, "last_grades")), None)
        if advantage == "outcome_first" and self._grading_reward is None:
            raise JacrlError("the outcome_first advantage needs a reward from make_reward; set advantage to dense")
        if advantage == "outcome_first" and self.multi_objective_aggregation != "sum_then_normalize":
            raise JacrlError("multi_objective_aggregation has no effect on outcome_first; set advantage to dense")

    @property
    def saw_advantage(self) -> bool:
        """Whether any completion on any rank has had a nonzero advantage. If not, the reward gave no gradient."""
        return _SAW_ADVANTAGE_KEY in self.state.stateful_callbacks

    @property
    def history(self) -> TaskHistory:
        return TaskHistory(self.state.stateful_callbacks.setdefault(_HISTORY_KEY, {}))

    def collect_rollouts(self, examples: list[Example]) -> Batch:
        self.sampling_round = 0
        if self.advantage == "outcome_first" and self.model.training:
            rounds, groups, advantages_by_group = self._sample_until_signal(examples)
            ranking = sorted(
                range(len(groups)), key=lambda index: get_priority(groups[index], advantages_by_group[index])
            )
            selected = sorted(ranking[: len(groups) // len(rounds)])
            self.pending_metrics["groups/dense_weight"].append(self.history.dense_weight)
        else:
            rounds = [self.score_round(examples)]
            groups = self._read_groups(rounds[0])
            selected = list(range(len(groups)))
            if self.advantage == "outcome_first":
                advantages_by_group = compute_advantages(groups, self.history.dense_weight, self.scale_rewards)
            else:
                advantages_by_group = list(map(list, batched(rounds[0].advantages, self.group_size)))
                self.history.record_groups(groups if self.model.training else [])
        if self.advantage == "dense":
            batch, advantages = rounds[0].batch, rounds[0].advantages
        else:
            advantages = [advantage for index in selected for advantage in advantages_by_group[index]]
            rows = [index * self.group_size + offset for index in selected for offset in range(self.group_size)]
            batch = self.merge_rounds(rounds, rows, advantages)
        self._log_groups(groups, [groups[index] for index in selected], advantages)
        return batch

    def _sample_until_signal(self, examples: list[Example]) -> tuple[list[ScoredRound], list[Group], list[list[float]]]:
        """Sample batches until enough groups have signal or the budget is spent. Every rank takes the same path."""
        history, pool, rank_size = self.history, list(self._examples_by_task), len(examples)
        all_examples = gather_object(examples)
        scheduled = [row["task_id"] for row in all_examples if not row.get(IS_PADDING)][:: self.group_size]
        # The seed needs no saved state, so a resumed run draws the same tasks as an uninterrupted one.
        rng = random.Random(f"{self.args.seed}/{self.state.global_step}/{self.micro_step}")
        round_count = count_sampling_rounds(self.resample_rounds, len(pool), len(scheduled))
        task_ids = history.replace_tasks(scheduled, pool, rng) if round_count > 1 else scheduled
        rounds: list[ScoredRound] = []
        groups: list[Group] = []
        for self.sampling_round in count():
            rows = (self._examples_by_task[task_id] for task_id in task_ids for _ in range(self.group_size))
            drawn = [row if row.get(IS_PADDING) else next(rows) for row in all_examples]
            start = self.accelerator.process_index * rank_size
            rounds.append(self.score_round(examples if task_ids == scheduled else drawn[start : start + rank_size]))
            history.record_groups(new_groups := self._read_groups(rounds[-1]))
            groups += new_groups
            advantages = compute_advantages(groups, history.dense_weight, self.scale_rewards)
            if len(rounds) == round_count or sum(map(has_signal, advantages)) >= len(scheduled):
                break
            task_ids = history.draw_tasks(pool, len(scheduled), {group.task_id for group in groups}, rng)
        return rounds, groups, advantages

    @cached_property
    def _examples_by_task(self) -> dict[str, Example]:
        """The first row of each task in the training dataset."""
        dataset: Any = self.train_dataset
        is_padding = dataset[IS_PADDING] if IS_PADDING in dataset.column_names else [False] * len(dataset)
        indices: dict[str, int] = {}
        for index, (task_id, pads) in enumerate(zip(dataset["task_id"], is_padding, strict=True)):
            if not pads:
                indices.setdefault(task_id, index)
        return {task_id: dataset[index] for task_id, index in indices.items()}

    def _read_groups(self, scored: ScoredRound) -> list[Group]:
        """Return the groups of all ranks, or none without a reward from ``make_reward``."""
        if self._grading_reward is None:
            return []
        local_rows = zip(self.examples, scored.completions, self._grading_reward.last_grades, strict=True)
        rows = gather_object(
            [
                (grade.task_id, get_completion_text(completion), grade.status)
                for example, completion, grade in local_rows
                if not example.get(IS_PADDING)
            ]
        )
        is_graded = scored.rewards_BF.new_tensor(
            [reward is self._grading_reward or isinstance(reward, ExploitPenalty) for reward in self.reward_funcs]
        ).bool()
        rewards, extra_rewards = (scored.rewards_BF[:, mask].nansum(dim=1).tolist() for mask in (is_graded, ~is_graded))
        rollouts = (Rollout(*row, *values) for row, *values in zip(rows, rewards, extra_rewards, strict=True))
        return list(map(Group, batched(rollouts, self.group_size)))

    def _log_groups(self, sampled: list[Group], trained: list[Group], advantages: list[float]) -> None:
        metrics = {ZERO_VARIANCE: compute_zero_variance_share(advantages, self.group_size)}
        if trained:
            verdicts = [rollout.passed for group in trained for rollout in group.rollouts]
            metrics |= compute_outcome_shares(sampled)
            metrics[INVERTED] = compute_inverted_share(advantages, verdicts, self.group_size)
        for name, value in metrics.items():
            self.pending_metrics[name].append(value)
        if self.model.training:
            self.trained_groups = list(zip(trained, map(list, batched(advantages, self.group_size)), strict=False))
            if any(advantages):
                self.state.stateful_callbacks[_SAW_ADVANTAGE_KEY] = {}
