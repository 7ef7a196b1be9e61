"""Generate completions for eval, sampling and GRPO."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import batched
from typing import Any, cast

from torch import nn
from transformers import PreTrainedTokenizerBase

from jacrl.errors import JacrlError
from jacrl.io.log import get_logger
from jacrl.models.attention import get_causal_lm, get_unsupported_reason
from jacrl.models.chat_template import get_stop_ids
from jacrl.models.inference.batch import Prompt
from jacrl.models.inference.batch_size import plan_cache
from jacrl.models.inference.model_runner import acquire_runner
from jacrl.models.inference.sampler import draw_uniforms
from jacrl.models.inference.scheduler import Request, Scheduler
from jacrl.models.inference.transformers_loop import complete_with_transformers
from jacrl.models.sampling import Sampling

__all__ = ["Sample", "Sampling", "encode_prompt", "generate"]

Chat = Sequence[Mapping[str, str]]
_BATCHES_PER_WINDOW = 8  # rows are refilled within a window, and a resume repeats at most one window
_TRANSFORMERS_BATCH_SIZE = 16
_logger = get_logger(__name__)


@dataclass(frozen=True)
class Sample:
    """One completion."""

    prompt: int
    """The index of its prompt in ``prompts``."""
    index: int
    """Its index among that prompt's samples."""
    token_ids: list[int]
    """Includes the stop token, if one was generated."""
    text: str
    truncated: bool
    log_probs: list[float]
    """One per token, at the sampling temperature and before ``top_k`` and ``top_p``; 0 for greedy decoding."""


def generate(
    model: nn.Module,
    tokenizer: PreTrainedTokenizerBase,
    prompts: Sequence[Chat | Sequence[int]],
    sampling: Sampling,
    *,
    n: int | Sequence[int] = 1,
    batch_size: int | None = None,
    done: Collection[tuple[int, int]] = (),
    stop_ids: Collection[int] | None = None,
    keep_cache: bool = False,
    first_indices: Sequence[int] | None = None,
) -> Iterator[Sample]:
    """Yield ``n`` samples of each chat or list of token ids, as they finish.

    ``batch_size`` samples run at once; by default, as many as free memory allows. ``keep_cache`` leaves the KV cache
    allocated for the next call on ``model``. ``first_indices`` has the index of each prompt's first sample, for a
    group that several processes share.

    A sample's random numbers depend only on the seed, its prompt's tokens and its index; the rest of the batch can
    change rounding and nothing else. To resume bit for bit, repeat the call with the ``(prompt, index)`` pairs already
    saved as ``done``: the batches are then the same, and only the missing samples are yielded.
    """
    counts = [n] * len(prompts) if isinstance(n, int) else n
    if (batch_size is not None and batch_size < 1) or any(count < 1 for count in counts):
        raise JacrlError(f"the batch size ({batch_size}) and the number of samples ({n}) must be 1 or more")
    encoded_prompts = [encode_prompt(tokenizer, prompt) for prompt in prompts]
    _check_lengths(model, encoded_prompts, sampling.max_new_tokens)
    stops = _collect_stop_ids(model, tokenizer) if stop_ids is None else set(stop_ids)
    # Longest first: rows of a batch then have similar lengths, and an out-of-memory error occurs early.
    order = sorted(range(len(encoded_prompts)), key=lambda prompt: -len(encoded_prompts[prompt]))
    start_indices, saved_keys = first_indices or [0] * len(prompts), set(done)
    keys = [(prompt, start_indices[prompt] + index) for prompt in order for index in range(counts[prompt])]
    if saved_keys.issuperset(keys):
        return

    def build_windows(size: int) -> Iterator[list[Request]]:
        for window in batched(keys, size):
            if not saved_keys.issuperset(window):
                yield [
                    Request(key, encoded_prompts[key[0]], draw_uniforms(sampling, encoded_prompts[key[0]], key[1]))
                    for key in window
                ]

    def build_samples(requests: Iterable[Request]) -> Iterator[Sample]:
        for request in requests:
            if request.key not in saved_keys:
                text = cast(str, tokenizer.decode(request.token_ids, skip_special_tokens=True))
                yield Sample(
                    *request.key, request.token_ids, text, request.token_ids[-1] not in stops, request.log_probs
                )

    if reason := get_unsupported_reason(model):
        _logger.warning(f"Generating with transformers' own loop, which is slower: {reason}.")
        for requests in build_windows(batch_size or _TRANSFORMERS_BATCH_SIZE):
            complete_with_transformers(model, requests, sampling, stops)
            yield from build_samples(requests)
        return
    with acquire_runner(model, encoded_prompts[order[0]], keep_cache) as runner:
        shape = plan_cache(runner, [encoded_prompts[prompt] for prompt, _ in keys], sampling.max_new_tokens, batch_size)
        for requests in build_windows(shape.rows * _BATCHES_PER_WINDOW):
            yield from build_samples(Scheduler(runner, requests, sampling, stops, shape).run())


def encode_prompt(tokenizer: PreTrainedTokenizerBase, prompt: Any) -> Prompt:
    """Return the token ids that precede a completion. Training and sampling both use them."""
    if len(prompt) and isinstance(prompt[0], Mapping):
        if not tokenizer.chat_template:
            raise JacrlError(f"{tokenizer.name_or_path} has no chat template; use an instruction-tuned model")
        prompt = tokenizer.apply_chat_template(prompt, add_generation_prompt=True, return_dict=False)
    return tuple(prompt)


def _check_lengths(model: nn.Module, prompts: list[Prompt], max_new_tokens: int) -> None:
    context_length = getattr(get_causal_lm(model).config.get_text_config(), "max_position_embeddings", None)
    for number, prompt in enumerate(prompts, 1):
        if not prompt:
            raise JacrlError(f"prompt {number} of {len(prompts)} is empty; give it at least one token")
        if context_length and len(prompt) + max_new_tokens > context_length:
            raise JacrlError(
                f"prompt {number} of {len(prompts)} has {len(prompt)} tokens, which with {max_new_tokens} new ones "
                f"exceeds the model's context of {context_length}; shorten it, or allow fewer new tokens"
            )


def _collect_stop_ids(model: nn.Module, tokenizer: PreTrainedTokenizerBase) -> set[int]:
    """Return the tokens that end a completion in TRL: the model's and tokenizer's EOS, and the end-of-turn token."""
    declared_ids = get_causal_lm(model).generation_config.eos_token_id
    return {*(declared_ids if isinstance(declared_ids, list) else [declared_ids]), *get_stop_ids(tokenizer)} - {None}
