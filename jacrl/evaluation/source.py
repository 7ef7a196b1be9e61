"""The interface shared by the sources of answers: a local model and an endpoint."""

import hashlib
import json
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from jacrl.errors import JacrlError
from jacrl.models.sampling import Sampling

Chat = list[dict[str, str]]
MAX_SAMPLES = 1024


@dataclass(frozen=True, kw_only=True)
class GroupSampling(Sampling):
    """Sampling settings for a group of ``n`` completions per chat."""

    n: int = 1

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 1 <= self.n <= MAX_SAMPLES:
            raise JacrlError(f"{self.n} samples requested; choose 1 to {MAX_SAMPLES}")
        if self.n > 1 and self.temperature == 0:
            raise JacrlError(f"{self.n} samples at temperature 0 would be identical; raise the temperature")

    def derive_seed(self, *keys: object) -> int:
        """Return a seed that depends only on ``seed`` and ``keys``, so that a resumed run gets the same samples."""
        digest = hashlib.sha256(json.dumps([self.seed, *keys]).encode()).digest()
        return int.from_bytes(digest[:4]) >> 1


@dataclass(frozen=True)
class Completion:
    """A model's reply, and whether it was truncated at the token limit."""

    text: str
    truncated: bool = False
    withheld: bool = False
    """The server sent no answer: a content filter blocked it, or the reply contained only reasoning."""


class Source(Protocol):
    """A model that generates completions for chats."""

    @property
    def identity(self) -> Mapping[str, object]:
        """JSON-serializable values that identify the weights. Reading it loads no model."""

    def describe_environment(self) -> Mapping[str, object]:
        """Return JSON-serializable values that affect the answers of the same weights. This may load the model."""

    def complete(
        self, chats: Sequence[Chat], sampling: GroupSampling, skip: Container[int] = ()
    ) -> Iterator[tuple[int, list[Completion]]]:
        """Yield each chat's index with its ``sampling.n`` completions, as they become ready.

        Indices in ``skip`` are omitted, without affecting any other completion.
        """


@runtime_checkable
class HasTokenizer(Protocol):
    """A source that counts tokens exactly. For other sources, token counts are estimated from bytes."""

    def count_tokens(self, answer: str) -> int:
        """Return the number of tokens that the model must generate to output ``answer`` and stop."""


def drop_locations(identity: Mapping[str, object]) -> dict[str, object]:
    """Return the entries of ``identity`` that results depend on. With a digest of the weights, paths are dropped."""
    ignored_keys = {"batch_size"}  # present in some stored evals
    if "weights" in identity:
        ignored_keys |= {"adapter", "model"} if str(identity["model"]).startswith("/") else {"adapter"}
    return {key: value for key, value in identity.items() if key not in ignored_keys}
