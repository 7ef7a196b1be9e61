"""Generate answers with a model in this process. Torch is imported only when a model is loaded."""

import hashlib
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, Self

from jacrl import models
from jacrl.evaluation.source import Chat, Completion, GroupSampling
from jacrl.models.hardware import resolve_dtype
from jacrl.models.provenance import read_provenance
from jacrl.models.resolution import ADAPTER_CONFIG, ADAPTER_WEIGHTS, read_model_config, resolve_adapter_chain

_SAMPLED_BLOCK_COUNT = 2048
_BLOCK_BYTES = 4096


class LocalSource:
    """A model and its tokenizer. Create one with `from_name` or `in_memory`."""

    def __init__(
        self,
        load_model: Callable[[], Any],
        load_tokenizer: Callable[[], Any],
        identity: Mapping[str, object],
        batch_size: int | None,
    ) -> None:
        self._load_model, self._load_tokenizer = cache(load_model), cache(load_tokenizer)
        self._batch_size = batch_size
        self.identity = identity

    @classmethod
    def from_model(
        cls, model: Any, tokenizer: Any, identity: Mapping[str, object], batch_size: int | None = None
    ) -> Self:
        """Wrap a loaded model. ``identity`` must change whenever its weights do."""
        return cls(lambda: model, lambda: tokenizer, identity, batch_size)

    @classmethod
    def from_name(
        cls,
        name_or_path: str | Path,
        quantization: str = "auto",
        batch_size: int | None = None,
        *,
        dtype: str = "auto",
        thinking: bool = False,
    ) -> Self:
        """Create a source for a hub id, a model directory or an adapter directory, which is loaded on first use.

        For an adapter or export of a run, ``auto`` selects the quantization and dtype that it was trained with.
        """
        identity = identify_weights(name_or_path) | {"quantization": quantization, "thinking": thinking}
        if not Path(base := str(identity["model"])).is_dir():
            read_model_config(base)  # updates the cached revision
            identity["revision"] = get_hub_revision(base)
        provenance = read_provenance(name_or_path)
        quantization = provenance.quantization if quantization == "auto" else quantization
        dtype = provenance.dtype if dtype == "auto" else dtype
        return cls(
            lambda: models.load_model(name_or_path, quantization, resolve_dtype(dtype)),
            lambda: models.load_tokenizer(name_or_path, thinking),
            identity,
            batch_size,
        )

    def count_tokens(self, answer: str) -> int:
        from jacrl.models.chat_template import count_answer_tokens

        return count_answer_tokens(self._load_tokenizer(), answer)

    def describe_environment(self) -> Mapping[str, object]:
        from jacrl.models.chat_template import get_thinking_mode

        thinking, model = get_thinking_mode(self._load_tokenizer()), self._load_model()
        return {
            "revision": get_hub_revision(model.config.name_or_path),
            "device": model.device.type,
            "dtype": str(model.dtype),
            "quantized": models.get_quantization(model),
            **({} if thinking is None else {"thinking": thinking}),
            **{name: version(name) for name in ("torch", "transformers", "peft", "jacrl")},
        }

    def complete(
        self, chats: Sequence[Chat], sampling: GroupSampling, skip: Container[int] = ()
    ) -> Iterator[tuple[int, list[Completion]]]:
        from jacrl.models import generate
        from jacrl.models.devices import explain_out_of_memory

        sample_indices = range(sampling.n)
        done = {
            (index, sample_index) for index in range(len(chats)) if index in skip for sample_index in sample_indices
        }
        model, tokenizer = self._load_model(), self._load_tokenizer()
        groups: dict[int, dict[int, Completion]] = {}
        samples = generate.generate(
            model, tokenizer, chats, sampling, n=sampling.n, batch_size=self._batch_size, done=done
        )
        batch_size_hint = f"below {self._batch_size}" if self._batch_size else "to 8 or less"
        with explain_out_of_memory("decoding", f"set --batch-size, or eval.batch_size in a run, {batch_size_hint}"):
            for sample in samples:
                group = groups.setdefault(sample.prompt, {})
                group[sample.index] = Completion(sample.text, sample.truncated)
                if len(group) == sampling.n:
                    yield sample.prompt, [group[sample_index] for sample_index in sample_indices]


def identify_weights(name_or_path: str | Path) -> dict[str, object]:
    """Return the base model, a digest of the local files, and the outermost adapter if there is one."""
    base, adapters = resolve_adapter_chain(name_or_path)
    return {
        "model": base,
        "weights": _compute_digest(base, adapters),
        **({"adapter": str(adapters[-1])} if adapters else {}),
    }


def get_hub_revision(base: str) -> str | None:
    """Return the cached commit hash of the hub id ``base``; ``None`` for a directory or an uncached model."""
    from huggingface_hub import try_to_load_from_cache

    cached = None if Path(base).is_dir() else try_to_load_from_cache(base, "config.json")
    return Path(cached).parent.name if isinstance(cached, str) else None


def _compute_digest(base: str, adapters: list[Path]) -> str:
    """Hash the model and adapter files.

    Large files are sampled in evenly spaced blocks, which suffices because training changes whole tensors.
    """
    entries = sorted(Path(base).iterdir()) if Path(base).is_dir() else []
    paths = [path for path in entries if path.suffix in (".safetensors", ".bin", ".json", ".jinja")]
    digest = hashlib.sha256()
    for path in (*paths, *(directory / name for directory in adapters for name in (ADAPTER_CONFIG, ADAPTER_WEIGHTS))):
        size = path.stat().st_size
        with path.open("rb") as file:
            for start in range(0, size, max(_BLOCK_BYTES, size // _SAMPLED_BLOCK_COUNT)):
                file.seek(start)
                digest.update(file.read(_BLOCK_BYTES))
    return digest.hexdigest()[:16]
