"""All uses of the private API of TRL's ``GRPOTrainer`` (1.21), exposed as hooks.

TRL's own code still computes the rewards and the loss.
"""

from collections.abc import Callable, Sequence
from itertools import batched
from statistics import fmean
from typing import Any, NamedTuple, cast

import torch
from accelerate.utils import gather_object
from torch import Tensor, nn
from trl.extras.profiling import profiling_context
from trl.trainer.grpo_trainer import GRPOTrainer
from trl.trainer.utils import pad

from jacrl.training.shared_prefix.forward import Scores

Batch = dict[str, Any]
Example = dict[str, Any]
_ROW_KEY = "row"  # added to TRL's batches, so that TRL shuffles and splits the row indices with the other tensors
_MICRO_BATCH_COUNT_KEY = "micro_batch_count"
IS_PADDING = "is_padding"
"""A dataset column. Its groups only make the completions divisible among the ranks, and are in no loss or metric."""
SAMPLER_LOG_PROBS = "sampler_log_probs"
"""The key of the log-probabilities from ``generate_hook``. Under TRL's own key they would enter its off-policy mask."""
# These losses divide by the tokens of the whole step. The others average over a micro-batch's rows.
_STEP_NORMALIZED_LOSSES = ("cispo", "dapo", "vespo")


class ScoredRound(NamedTuple):
    """One sampled and scored batch."""

    batch: Batch
    """This rank's tensors."""
    completions: list[Any]
    """This rank's completions, as reward functions get them."""
    rewards_BF: Tensor
    """The weighted value of each reward function, for the rows of all ranks without padding."""
    advantages: list[float]
    """TRL's advantages of those rows."""


class HookedGRPOTrainer(GRPOTrainer):
    """``GRPOTrainer``, unchanged until a subclass sets the hooks."""

    args: Any
    model: Any
    state: Any
    processing_class: Any
    reward_funcs: list[Any]
    _buffered_inputs: Any
    _logs: dict[str, Any]
    _padding_scale = 1.0  # the row count with padding, divided by the row count without

    generate_hook: Callable[[list[list[int]]], tuple[list[list[int]], list[list[float]]]] | None = None
    """Replaces generation: maps token ids of prompts to the token ids and log-probabilities of completions."""
    score_hook: Callable[[nn.Module, Tensor, Tensor, int, bool], Scores] | None = None
    """Replaces a forward pass: (model, ids, mask, completion columns, whether to compute the router's loss)."""
    regroup_hook: Callable[[Batch, list[int]], list[int]] | None = None
    """Orders the given rows of a generation batch before they are split into one optimizer step's micro-batches."""

    examples: Sequence[Example] = ()
    """The dataset rows that are being completed."""
    micro_batch: Batch | None = None
    """The batch whose loss is being computed, if any."""

    def collect_rollouts(self, examples: list[Example]) -> Batch:
        """Return this rank's part of the generation batch for ``examples``."""
        return self.score_round(examples).batch

    def on_generation_end(self, batch: Batch) -> None:
        """Called on every rank with its scored generation batch."""

    def on_loss_computed(self, batch: Batch, log_probs_BT: Tensor) -> None:
        """Called on every rank once TRL has recorded a pass's metrics."""

    def plan_training_passes(self, micro_batches: list[Batch]) -> list[int]:
        """Return how many consecutive regrouped ``micro_batches`` each pass takes. All ranks must agree."""
        return [1] * len(micro_batches)

    def plan_scoring_passes(self, ids_BL: Tensor, mask_BL: Tensor, width: int, batch_size: int) -> list[int]:
        """Return the row count of each pass that computes old or reference log-probabilities."""
        return [len(chunk) for chunk in ids_BL.split(batch_size)]

    @property
    def pending_metrics(self) -> dict[str, list[float]]:
        """The values that the next log entry will average."""
        metrics: dict[str, list[float]] = self._metrics["train" if self.model.training else "eval"]
        return metrics

    @property
    def group_size(self) -> int:
        return int(self.num_generations if self.model.training else self.num_generations_eval)

    @property
    def micro_step(self) -> int:
        """The number of finished micro-batches in this optimizer step."""
        return int(self._step % self.args.gradient_accumulation_steps)

    def _generate_single_turn(self, prompt_ids: list[list[int]], images: Any, num_generations: int) -> Any:
        if self.generate_hook is None:
            return super()._generate_single_turn(prompt_ids, images, num_generations)  # type: ignore[no-untyped-call]
        with profiling_context(self, "jacrl.generate"):
            return *self.generate_hook(prompt_ids), None

    def _get_per_token_logps_and_entropies(
        self, model: nn.Module, input_ids: Tensor, attention_mask: Tensor, logits_to_keep: int, **options: Any
    ) -> Any:
        outputs: Any
        if self.score_hook is None or options.get("sampling_mask") is not None:
            outputs = super()._get_per_token_logps_and_entropies(
                model, input_ids, attention_mask, logits_to_keep, **options
            )
        elif batch_size := options.get("batch_size"):  # the old or the reference log-probabilities
            sizes = self.plan_scoring_passes(input_ids, attention_mask, logits_to_keep, batch_size)
            with self.accelerator.autocast():
                parts = [
                    self.score_hook(model, ids, mask, logits_to_keep, False).log_probs_BT
                    for ids, mask in zip(input_ids.split(sizes), attention_mask.split(sizes), strict=True)
                ]
            outputs = torch.cat(parts), None, None
        else:
            with self.accelerator.autocast():
                aux_loss = options.get("compute_aux_loss", False)
                outputs = self.score_hook(model, input_ids, attention_mask, logits_to_keep, aux_loss)
        self._latest_log_probs: Tensor = outputs[0].detach()
        return outputs

    def score_round(self, examples: list[Example]) -> ScoredRound:
        """Sample and score a batch with TRL. The log averages its metrics with those of the step's other rounds."""
        self.examples = examples
        batch: Batch = super()._generate_and_score_completions(examples)
        if self.generate_hook is not None and "sampling_per_token_logps" in batch:
            batch[SAMPLER_LOG_PROBS] = batch.pop("sampling_per_token_logps")
        if IS_PADDING in examples[0]:
            self._remove_padding(batch)
        rewards_BF = self._latest_rewards * self.reward_weights.to(self._latest_rewards.device)
        advantages = self.accelerator.gather(batch["advantages"])[self._is_real_row].tolist()
        return ScoredRound(batch, self._latest_completions, rewards_BF[self._is_real_row].cpu(), advantages)

    def merge_rounds(self, rounds: Sequence[ScoredRound], rows: Sequence[int], advantages: Sequence[float]) -> Batch:
        """Return this rank's part of a batch of ``rows``, which index the rows of all ``rounds`` without padding."""
        batch, is_real = dict(rounds[0].batch), self._is_real_row.tolist()
        start = self.accelerator.process_index * len(self.examples)
        own_slots = slice(start, start + len(self.examples))
        real_slots = [slot for slot, real in enumerate(is_real) if real]
        if len(rounds) > 1:
            sources = [(0, slot) for slot in range(len(is_real))]  # padding rows stay
            for slot, row in zip(real_slots, rows, strict=True):
                sources[slot] = row // len(real_slots), real_slots[row % len(real_slots)]
            for key in [key for key, value in batch.items() if value.ndim > 1]:
                rows_by_round = [self._gather_rows(scored.batch[key]) for scored in rounds]
                batch[key] = self._pad_rows(key, [rows_by_round[index][slot] for index, slot in sources[own_slots]])
            token_count = (batch["completion_mask"] * batch.get("tool_mask", 1)).sum()
            batch["num_items_in_batch"] = self.accelerator.gather(token_count).sum()
        all_advantages = batch["advantages"].new_zeros(len(is_real))
        all_advantages[real_slots] = all_advantages.new_tensor(advantages)
        # TRL's completions table shows the last round. Its rows that are not trained on have no advantage.
        first_row, by_row = (len(rounds) - 1) * len(real_slots), dict(zip(rows, advantages, strict=True))
        logged = {slot: by_row.get(first_row + index, 0.0) for index, slot in enumerate(real_slots)}
        for slot in range(max(0, len(is_real) - len(self._logs["advantages"])), len(is_real)):
            self._logs["advantages"][slot - len(is_real)] = logged.get(slot, 0.0)
        return batch | {"advantages": all_advantages[own_slots]}

    def _gather_rows(self, tensor: Tensor) -> list[Tensor]:
        return [row for part in gather_object([tensor.cpu()]) for row in part]

    def _pad_rows(self, key: str, rows: list[Tensor]) -> Tensor:
        """Pad as TRL pads the batch's entry ``key``."""
        value = self._tokenizer.pad_token_id if key.endswith("_ids") else -1 if key == "sampling_mask" else 0
        return pad(rows, value, "left" if key.startswith("prompt_") else "right").to(self.accelerator.device)

    def _generate_and_score_completions(self, inputs: list[dict[str, Any]]) -> Batch:
        batch = self.collect_rollouts(inputs)
        self.on_generation_end(batch)
        if self.regroup_hook is None or not self.model.training:
            return batch
        self._generation_batch: Batch | None = batch
        return {**batch, _ROW_KEY: torch.arange(len(inputs))}

    def _calculate_rewards(self, inputs: Any, prompts: Any, completions: Any, completion_ids_list: Any) -> Tensor:
        calculate: Callable[..., Tensor] = super()._calculate_rewards
        rewards = calculate(inputs, prompts, completions, completion_ids_list)
        self._latest_rewards, self._latest_completions = rewards, completions
        if IS_PADDING not in inputs[0]:
            self._is_real_row = rewards.new_ones(len(rewards), dtype=torch.bool)
            return rewards
        rows = gather_object([(row[IS_PADDING], ids) for row, ids in zip(inputs, completion_ids_list, strict=True)])
        self._is_real_row = torch.tensor([not is_padding for is_padding, _ in rows], device=rewards.device)
        self._real_completions = [ids for is_padding, ids in rows if not is_padding]
        self._padding_scale = len(rows) / len(self._real_completions)
        return rewards.where(self._is_real_row[:, None], torch.nan)  # TRL gives an unscorable row no advantage

    def _remove_padding(self, batch: Batch) -> None:
        """Mask the padding rows, and recompute the metrics in which TRL has counted them."""
        is_real = batch["completion_mask"].new_tensor([not row[IS_PADDING] for row in self.examples])
        batch["completion_mask"] = batch["completion_mask"] * is_real[:, None]
        batch["num_items_in_batch"] = self.accelerator.gather(batch["completion_mask"].sum()).sum()
        lengths = [len(ids) for ids in self._real_completions]
        terminated = [len(ids) for ids in self._real_completions if ids[-1] in self.eos_token_ids]
        metrics = self.pending_metrics
        metrics["frac_reward_zero_std"][-1] *= self._padding_scale
        metrics["completions/clipped_ratio"][-1] = 1 - len(terminated) / len(lengths)
        for name, reduce in (("mean", fmean), ("min", min), ("max", max)):
            metrics[f"completions/{name}_length"][-1] = float(reduce(lengths))
            metrics[f"completions/{name}_terminated_length"][-1] = float(reduce(terminated or [0]))

    def _prepare_inputs(self, generation_batch: Any) -> Batch:
        self._generation_batch = None
        batch: Batch = super()._prepare_inputs(generation_batch)
        if self._generation_batch is None:
            return batch
        self._regroup_micro_batches(self._generation_batch)
        return cast(Batch, self._buffered_inputs[self._step % self.args.steps_per_generation])

    def _regroup_micro_batches(self, generation_batch: Batch) -> None:
        """TRL scatters a group over micro-batches. Regroup those that always train in the same optimizer step."""
        assert self.regroup_hook is not None
        step_count = self.args.steps_per_generation
        for indices in batched(range(step_count), min(step_count, self.args.gradient_accumulation_steps)):
            rows = [row for index in indices for row in self._buffered_inputs[index][_ROW_KEY].tolist()]
            chunks = torch.tensor(self.regroup_hook(generation_batch, rows)).chunk(len(indices))
            end = 0
            for size in self.plan_training_passes([_select_rows(generation_batch, chunk) for chunk in chunks]):
                # A pass runs at its last micro-step, so that DDP synchronizes the step's last pass.
                first, end = end, end + size
                for index in indices[first : end - 1]:
                    self._buffered_inputs[index] = {}
                packed = _select_rows(generation_batch, torch.cat(chunks[first:end]))
                self._buffered_inputs[indices[end - 1]] = packed | {_MICRO_BATCH_COUNT_KEY: size}

    def _compute_loss(self, model: nn.Module, inputs: Batch) -> Tensor:
        if not inputs:  # its rows are in a later pass
            return torch.zeros((), device=self.accelerator.device, requires_grad=True)
        self.micro_batch = inputs
        try:
            loss: Tensor = super()._compute_loss(model, inputs)  # type: ignore[no-untyped-call]
        finally:
            self.micro_batch = None
        self.on_loss_computed(inputs, self._latest_log_probs)
        row_scale: float = inputs.get(_MICRO_BATCH_COUNT_KEY, 1) * self._padding_scale
        return loss if self.loss_type in _STEP_NORMALIZED_LOSSES else loss * row_scale


def _select_rows(batch: Batch, rows: Tensor) -> Batch:
    return {key: value[rows] if value.ndim else value for key, value in batch.items()}
