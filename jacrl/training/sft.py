"""The trainer, arguments and dataset of LoRA SFT, with the loss on the answer and its end-of-turn token only."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from datasets import Dataset
from peft import PeftModel
from torch import nn
from transformers import PreTrainedTokenizerBase
from trl.trainer.sft_config import SFTConfig
from trl.trainer.sft_trainer import SFTTrainer

from jacrl.errors import JacrlError
from jacrl.models.chat_template import encode_answer, encode_answer_prompt
from jacrl.models.cpu.attention import use_cpu_attention
from jacrl.runs.batches import count_sft_rows_per_rank, draw_order, pad_batches
from jacrl.runs.inputs import Example
from jacrl.tasks import Task
from jacrl.training.arguments import build_sft_arguments, read_plain_fields
from jacrl.training.pass_memory import PassMemory
from jacrl.training.run import TrainingRun
from jacrl.training.shared_prefix.trl_internals import IS_PADDING
from jacrl.training.update_kernels import use_triton_experts

NO_LOSS = -100


class AnswerSFTTrainer(SFTTrainer):
    """TRL's ``SFTTrainer`` for a PEFT model and a tokenized dataset. It computes no logits for prompt tokens."""

    @cached_property
    def _memory(self) -> PassMemory:
        assert self.model is not None
        return PassMemory(self.model)

    def train(self, *args: Any, **kwargs: Any) -> Any:
        assert isinstance(self.model, PeftModel) and isinstance(self.train_dataset, Dataset)
        max_length = self.train_dataset[0]["max_length"]
        with use_cpu_attention(self.model, max_length), use_triton_experts(self.model):
            return super().train(*args, **kwargs)

    def compute_loss(self, model: nn.Module, inputs: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        """Pass only the columns from the first answer token on to the head. On a CPU, TRL would pass all."""
        assert isinstance(self.model, PeftModel)
        start = max(0, int((inputs["labels"] != NO_LOSS).any(dim=0).int().argmax()) - 1)  # 0 for padding rows

        def drop_prompts(_: nn.Module, __: Any, output: Any) -> None:
            output.last_hidden_state = output.last_hidden_state[:, start:]

        backbone: Any = self.model.get_base_model().base_model
        compute_stock_loss: Callable[..., Any] = super().compute_loss
        activations = self._memory.keep_activations(backbone, inputs["input_ids"].numel())
        with backbone.register_forward_hook(drop_prompts), activations:
            return compute_stock_loss(model, {**inputs, "labels": inputs["labels"][:, start:]}, *args, **kwargs)


def build_sft_config(run: TrainingRun) -> SFTConfig:
    """Return TRL's arguments for ``run``."""
    arguments = build_sft_arguments(run.config, run.job, run.distributed.world_size)
    run.built_arguments = read_plain_fields(arguments)
    return arguments


def build_sft_dataset(examples: Sequence[Example], run: TrainingRun) -> Dataset:
    """Return the tokenized (task, answer) pairs of every step of the run, in training order."""
    if tuple(examples) != run.job.examples:
        raise JacrlError("these examples differ from those that were passed to open_training_runs; pass the same list")
    rows: list[dict[str, Any]] = []
    for task, answer in examples:
        tokens = encode_example(run.tokenizer, run.get_prompted_task(task), answer)
        rows.append({**tokens, "task_id": task.id, "length": len(tokens["input_ids"]), IS_PADDING: False})
    lengths = {
        f"the example for {row['task_id']}": row["length"] for row in sorted(rows, key=lambda row: row["length"])
    }
    settings, world_size = run.config.sft, run.distributed.world_size
    run.check_lengths(lengths, settings.max_length, "sft.max_length")
    batch_size = min(settings.batch_size, len(rows))
    order = draw_order(len(rows), run.job.steps * batch_size, run.seed)
    # Rows without a loss fill the ranks' equal shares, so a step has the same examples on any number of ranks.
    padding = rows[0] | {"input_ids": rows[0]["input_ids"][:2], "labels": [NO_LOSS] * 2, IS_PADDING: True}
    padded_size = count_sft_rows_per_rank(settings, len(rows), world_size) * world_size
    # max_length covers undrawn examples too, so that the choice of attention does not depend on the number of steps.
    dataset = Dataset.from_list([row | {"max_length": max(lengths.values())} for row in (*rows, padding)])
    run.built_dataset = dataset.select(pad_batches(order, batch_size, padded_size, len(rows)))
    return run.built_dataset


def encode_example(tokenizer: PreTrainedTokenizerBase, task: Task, answer: str) -> dict[str, list[int]]:
    """Tokenize the prompt and the answer separately, as they are when the model generates."""
    prompt, unsupervised_length = encode_answer_prompt(tokenizer, task.messages)
    token_ids = [*prompt, *encode_answer(tokenizer, answer)]
    return {"input_ids": token_ids, "labels": [NO_LOSS] * unsupervised_length + token_ids[unsupervised_length:]}
