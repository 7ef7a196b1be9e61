"""A ``GRPOTrainer`` with TRL's loss and gradients that computes the tokens shared by several rows once."""

import math
from collections.abc import Sequence
from itertools import batched, islice
from typing import Any

import numpy as np
import torch
from accelerate.utils import gather_object
from torch import Tensor, nn

from jacrl.errors import JacrlError
from jacrl.io.log import get_logger
from jacrl.models.devices import explain_out_of_memory
from jacrl.models.generate import Sampling, generate
from jacrl.models.inference.model_runner import get_idle_runner
from jacrl.training.arguments import CHECKPOINTING
from jacrl.training.pass_memory import PassMemory
from jacrl.training.shared_prefix.fallbacks import can_regroup, can_skip, find_fallbacks, has_entropy_bonus
from jacrl.training.shared_prefix.forward import Scores, remove_padding, score_rows
from jacrl.training.shared_prefix.packing import count_tokens, plan_passes
from jacrl.training.shared_prefix.prefix_tree import Tokens
from jacrl.training.shared_prefix.trl_internals import IS_PADDING, SAMPLER_LOG_PROBS, Batch
from jacrl.training.signal.trainer import SignalGRPOTrainer
from jacrl.training.update_kernels import can_use_update_kernels

LOG_PROB_GAP = "sampling/sampling_logp_difference"  # TRL's name for the same metric under vLLM
_Row = tuple[Tokens, Tokens]  # prompt and completion
_logger = get_logger(__name__)


class SharedPromptGRPOTrainer(SignalGRPOTrainer):
    """Takes the arguments of ``GRPOTrainer`` and `SignalGRPOTrainer`, and three more.

    ``share_prompt=False`` uses TRL's own generation and update. ``decode_batch_size`` is the number of completions
    decoded at once. ``max_pass_tokens`` is the token budget up to which micro-batches share a forward and backward
    pass; 0 disables packing. By default both are derived from the GPU's free memory.
    """

    def __init__(
        self,
        *args: Any,
        share_prompt: bool = True,
        decode_batch_size: int | None = None,
        max_pass_tokens: int | None = None,
        **kwargs: Any,
    ) -> None:
        if max_pass_tokens is not None and max_pass_tokens < 0:
            raise JacrlError(f"max_pass_tokens is {max_pass_tokens}; it must be 0 or more")
        super().__init__(*args, **kwargs)
        disabled_reasons = dict.fromkeys(("generation", "update"), "share_prompt is off")
        self.fallbacks = find_fallbacks(self) if share_prompt else disabled_reasons
        """For ``generation`` and ``update``, the reason for falling back to TRL's implementation, if any."""
        if share_prompt and self.accelerator.is_main_process:
            for phase, reason in self.fallbacks.items():
                _logger.warning(f"GRPO {phase} takes TRL's own path, without the shared prompt: {reason}.")
        if "generation" not in self.fallbacks:
            self.generate_hook = self._generate_completions
        if "update" not in self.fallbacks:
            self.score_hook = self._score_batch
            self.regroup_hook = self._sort_by_prompt if can_regroup(self) else None
        self._can_skip_rows = self.score_hook is not None and can_skip(self)
        self._policy = self.accelerator.unwrap_model(self.model)
        self.uses_update_kernels = self.score_hook is not None and can_use_update_kernels(self._policy)
        self._memory, self._checkpointing = PassMemory(self._policy), getattr(self.args, CHECKPOINTING)
        self.decode_batch_size = decode_batch_size
        self.max_pass_tokens = (
            self._memory.choose_token_budget(self._checkpointing) if max_pass_tokens is None else max_pass_tokens
        )

    def train(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().train(*args, **kwargs)
        finally:
            if runner := get_idle_runner(self._policy):
                runner.cache.release()

    def on_generation_end(self, batch: Batch) -> None:
        """If the update will skip every row, score the first one, so that this step has a log-probability gap too."""
        if not self._is_skipping_rows or SAMPLER_LOG_PROBS not in batch or "old_per_token_logps" in batch:
            return
        if not self.accelerator.gather(batch["advantages"]).any():
            rows, width = _read_rows(batch)[:1], batch["completion_ids"].shape[1]
            with torch.no_grad(), self.accelerator.autocast():
                log_probs_1T = self._score_rows(self.model, rows, width).log_probs_BT
            self._log_probability_gap(batch[SAMPLER_LOG_PROBS][:1], log_probs_1T, batch["completion_mask"][:1])

    def plan_training_passes(self, micro_batches: list[Batch]) -> list[int]:
        token_counts = [count_tokens(self._drop_skipped(_read_rows(batch), batch)) for batch in micro_batches]
        counts_by_rank, budgets = zip(*gather_object([(token_counts, self.max_pass_tokens)]), strict=True)
        return plan_passes(counts_by_rank, min(budgets))

    def plan_scoring_passes(self, ids_BL: Tensor, mask_BL: Tensor, width: int, batch_size: int) -> list[int]:
        chunks = list(batched(_split_rows(ids_BL, mask_BL, width), batch_size))
        remaining = iter(chunks)
        sizes = plan_passes([list(map(count_tokens, chunks))], self.max_pass_tokens)
        return [sum(map(len, islice(remaining, size))) for size in sizes]

    def on_loss_computed(self, batch: Batch, log_probs_BT: Tensor) -> None:
        if SAMPLER_LOG_PROBS in batch:
            mask_BT = batch["completion_mask"]
            if self._is_skipping_rows and "old_per_token_logps" not in batch:
                mask_BT = mask_BT * (batch["advantages"][:, None] != 0)
            sampler_BT = batch[SAMPLER_LOG_PROBS][:, : mask_BT.shape[1]]
            self._log_probability_gap(sampler_BT, batch.get("old_per_token_logps", log_probs_BT), mask_BT)
        if not self._is_skipping_rows:
            return
        # TRL has averaged the entropy over all tokens, the skipped ones as zeros. Its logging omits NaN.
        tokens_B = (batch["completion_mask"] * batch.get("tool_mask", 1)).sum(dim=1)
        counts = torch.stack([tokens_B.sum(), (tokens_B * (batch["advantages"] != 0)).sum()])
        total_tokens, scored_tokens = self.accelerator.reduce(counts, reduction="sum").tolist()
        self.pending_metrics["entropy"][-1] *= total_tokens / scored_tokens if scored_tokens else math.nan

    @property
    def _is_skipping_rows(self) -> bool:
        return self._can_skip_rows and self.model.training

    def _log_probability_gap(self, sampler_BT: Tensor, trainer_BT: Tensor, mask_BT: Tensor) -> None:
        """Log the absolute difference of the log-probabilities. With equal weights it is only rounding error."""
        gaps_BT = (sampler_BT - trainer_BT).abs().masked_fill(mask_BT == 0, 0)
        by_rank = self.accelerator.gather(torch.stack([gaps_BT.sum(), mask_BT.sum(), gaps_BT.max()])[None]).tolist()
        sums, token_counts, maxima = zip(*by_rank, strict=True)
        if sum(token_counts):
            self.pending_metrics[f"{LOG_PROB_GAP}/mean"].append(sum(sums) / sum(token_counts))
            logged_maxima = self.pending_metrics[f"{LOG_PROB_GAP}/max"]
            logged_maxima[:] = [max([*maxima, *logged_maxima])]  # the log would average several entries

    def _generate_completions(self, prompts: list[list[int]]) -> tuple[list[list[int]], list[list[float]]]:
        rows_of_prompt: dict[tuple[int, ...], list[int]] = {}
        for row, prompt in enumerate(prompts):
            if not self.examples[row].get(IS_PADDING):
                rows_of_prompt.setdefault(tuple(prompt), []).append(row)
        groups = list(rows_of_prompt.values())
        # A sample's index counts over all ranks, so any number of ranks draws the same samples.
        earlier_ranks = gather_object([rows_of_prompt])[: self.accelerator.process_index]
        first_indices = [sum(len(rank.get(prompt, ())) for rank in earlier_ranks) for prompt in rows_of_prompt]
        # The seed needs no saved state, so a resumed run draws the same samples as an uninterrupted one.
        seed_inputs = [self.args.seed, self.sampling_round, self.state.global_step, self.micro_step]
        seed = int(np.random.SeedSequence(seed_inputs).generate_state(1, np.uint64)[0])
        sampling = Sampling(
            max_new_tokens=self.args.max_completion_length,
            temperature=self.temperature,
            top_p=self.top_p,
            top_k=self.top_k or 0,
            seed=seed,
        )
        completions = [[self.eos_token_ids[0]] for _ in prompts]  # the completion of a padding row
        log_probs = [[0.0] for _ in prompts]
        samples = generate(
            self._policy,
            self.processing_class,
            list(rows_of_prompt),
            sampling,
            n=[len(rows) for rows in groups],
            batch_size=self.decode_batch_size,
            first_indices=first_indices,
            stop_ids=self.eos_token_ids,
            keep_cache=self.model.training and self.score_hook is not None,
        )
        hint = f"set grpo.decode_batch_size below {min(len(prompts), self.decode_batch_size or len(prompts))}"
        with explain_out_of_memory("GRPO's generation", hint):
            for sample in samples:
                row = groups[sample.prompt][sample.index - first_indices[sample.prompt]]
                completions[row], log_probs[row] = sample.token_ids, sample.log_probs
                for reward in self.reward_funcs:
                    if hasattr(reward, "prefetch") and "task_id" in self.examples[row]:
                        reward.prefetch(self.examples[row]["task_id"], sample.text)
        return completions, log_probs

    def _score_batch(self, model: nn.Module, ids_BL: Tensor, mask_BL: Tensor, width: int, aux_loss: bool) -> Scores:
        batch = self.micro_batch if self._is_skipping_rows else None
        scores = self._score_rows(
            model, self._drop_skipped(_split_rows(ids_BL, mask_BL, width), batch), width, aux_loss
        )
        if batch and "old_per_token_logps" in batch:
            # A skipped row gets a probability ratio of 1: any other could overflow, and zero times that is NaN.
            log_probs_BT = scores.log_probs_BT.where(batch["advantages"][:, None] != 0, batch["old_per_token_logps"])
            return scores._replace(log_probs_BT=log_probs_BT)
        return scores

    def _score_rows(self, model: nn.Module, rows: Sequence[_Row | None], width: int, aux_loss: bool = False) -> Scores:
        self._memory.release_cache_if_needed(count_tokens(rows), self._checkpointing)
        return score_rows(
            model,
            self.accelerator.unwrap_model(model),
            rows,
            width,
            self.temperature,
            aux_loss=aux_loss,
            entropy_gradient=has_entropy_bonus(self),
            use_triton=self.uses_update_kernels,
            memory=self._memory,
        )

    def _drop_skipped(self, rows: Sequence[_Row], batch: Batch | None) -> Sequence[_Row | None]:
        """Replace the rows of ``batch`` that add nothing to the loss with ``None``."""
        if batch is None or not self._is_skipping_rows:
            return rows
        return [row if advantage else None for row, advantage in zip(rows, batch["advantages"].tolist(), strict=True)]

    def _sort_by_prompt(self, batch: Batch, rows: list[int]) -> list[int]:
        tokens = _read_rows(batch)
        return sorted(rows, key=lambda row: (tokens[row], row))


def _read_rows(batch: Batch) -> list[_Row]:
    prompts, completions = (
        remove_padding(batch[f"{part}_ids"], batch[f"{part}_mask"]) for part in ("prompt", "completion")
    )
    return list(zip(prompts, completions, strict=True))


def _split_rows(ids_BL: Tensor, mask_BL: Tensor, width: int) -> list[_Row]:
    """Return each row's prompt, and its completion in the last ``width`` columns."""
    prompts, completions = (
        remove_padding(ids_BL[:, part], mask_BL[:, part]) for part in (slice(-width), slice(-width, None))
    )
    return list(zip(prompts, completions, strict=True))
