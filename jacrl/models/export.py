"""Export an adapter, or the model merged with it in bf16, for use without jacrl, and verify its logits.

Everything runs on the CPU from the base's checkpoint, one layer at a time, so no 4-bit weights are involved.
"""

import json
import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import torch
from peft import PeftModel
from torch import Tensor, nn
from transformers import AutoConfig, GenerationConfig, PreTrainedModel

from jacrl.errors import JacrlError
from jacrl.io.console import track_progress
from jacrl.io.directories import replace_directory
from jacrl.io.files import read_json
from jacrl.io.log import get_logger
from jacrl.languages.jac.snippets import PROBE_CHAT
from jacrl.models.chat_template import get_stop_ids
from jacrl.models.loading import explain_load_errors, load_tokenizer
from jacrl.models.lora.adapters import saved_adapter
from jacrl.models.lora.updates import combine_adapters, read_updates, require_plain_lora
from jacrl.models.memory_estimate import GIB
from jacrl.models.provenance import read_provenance
from jacrl.models.resolution import ADAPTER_CONFIG, ADAPTER_WEIGHTS, read_model_config, resolve_adapter_chain
from jacrl.models.storage.checkpoint import Checkpoint, build_empty_model, build_published_layout, write_checkpoint
from jacrl.models.storage.paging import page_layers
from jacrl.models.weights import LowRank

_ADAPTER_TOLERANCE = 1e-3
_logger = get_logger(__name__)


@dataclass(frozen=True)
class ExportResult:
    """Distances are the median over tokens, relative to the norm of the trained model's centered logits."""

    path: str
    kind: str
    base: str
    effect: float  # from the trained model to its base
    error: float  # from the trained model to the exported model

    @property
    def warning(self) -> str:
        return "the adapter changes no logit: it has not been trained" if self.effect == 0 else ""


def export_adapter(adapter: str | Path, output: Path, merge: bool = False) -> ExportResult:
    """Export ``adapter`` to ``output``, which is created only if the exported logits pass verification.

    An adapter that was trained on top of another is combined with it.
    """
    base, adapter_directories = resolve_adapter_chain(adapter)
    if not adapter_directories:
        raise JacrlError(f"{adapter}: contains no {ADAPTER_CONFIG}; give the adapter directory that training wrote")
    _require_empty_output(output)
    for directory in adapter_directories:
        require_plain_lora(directory)
    read_model_config(base)
    provenance = read_provenance(adapter)
    tokenizer = load_tokenizer(adapter, provenance.thinking)
    probe_ids = torch.tensor([tokenizer.apply_chat_template(PROBE_CHAT, return_dict=False)])
    output = output.resolve()
    with replace_directory(output) as staging:
        with explain_load_errors(base):
            weights = _CheckpointWeights(base)
        if merge:
            _require_disk_space(output, weights)
        _logger.info(f"{base}: computing logits with and without the adapter")
        base_logits, trained_logits, updates = _compute_references(weights, adapter_directories, probe_ids)
        tokenizer.save_pretrained(staging)
        if merge:
            _write_merged(weights, updates, staging)
            _write_generation_config(weights.checkpoint.directory, get_stop_ids(tokenizer), staging)
            exported_logits = _compute_logits(_CheckpointWeights(str(staging)).build_model(), probe_ids)
        else:
            _write_adapter(weights, adapter_directories, updates, staging)
            exported_logits = _compute_logits(
                PeftModel.from_pretrained(weights.build_model(), staging, torch_device="cpu"), probe_ids
            )
        effect = _compute_distance(trained_logits, base_logits)
        error = _compute_distance(trained_logits, exported_logits)
        if not error <= (effect / 2 if merge else _ADAPTER_TOLERANCE):
            hint = (
                "bf16 cannot represent its update, so export it without --merge"
                if merge
                else "use the adapter's original directory"
            )
            raise JacrlError(
                f"{adapter}: the exported logits differ from the trained model's by {error:.2%}, and training changed "
                f"them by {effect:.2%}, so nothing was written; {hint}"
            )
        # A merged model has new weights, which the adapter's quantization does not describe.
        (replace(provenance, quantization="auto") if merge else provenance).save(staging)
        _require_empty_output(output)  # files written there during the export must not be replaced
    return ExportResult(str(output), "merged" if merge else "adapter", base, effect, error)


class _CheckpointWeights:
    """A full model's weights on disk, read in bf16 as in training."""

    def __init__(self, base: str) -> None:
        self.base = base
        self.layout = build_published_layout(self._build_empty_model())
        self.checkpoint = Checkpoint(base, self.layout)

    def read(self, names: Iterable[str], adapters: Sequence[Mapping[str, LowRank]]) -> Iterator[tuple[str, Tensor]]:
        """Yield the tensors ``names``, with the updates of ``adapters`` added in fp32."""
        for name, tensor in self.checkpoint.read(names):
            location = self.layout[name]
            applicable_updates = (updates[location.parameter] for updates in adapters if location.parameter in updates)
            deltas = (update.compute_delta(location.expert or 0, location.rows) for update in applicable_updates)
            yield name, sum(deltas, tensor.bfloat16())

    def build_model(self, adapters: Sequence[Mapping[str, LowRank]] = ()) -> PreTrainedModel:
        """Return a paged model that computes in fp32, so that only the weights can cause a difference in logits."""
        model = self._build_empty_model()
        page_layers(model, lambda names: self.read(names, adapters))
        return model

    def _build_empty_model(self) -> PreTrainedModel:
        return build_empty_model(AutoConfig.from_pretrained(self.base), torch.float32)


def _compute_references(
    weights: _CheckpointWeights, adapter_directories: Sequence[Path], probe_ids: Tensor
) -> tuple[Tensor, Tensor, list[dict[str, LowRank]]]:
    """Return the logits without and with the outermost adapter (unmerged), and every adapter's updates."""
    inner_updates: list[dict[str, LowRank]] = []
    model = weights.build_model(inner_updates)
    updates = [read_updates(model, directory) for directory in adapter_directories]
    inner_updates += updates[:-1]
    base_logits = _compute_logits(model, probe_ids)
    with saved_adapter(model, adapter_directories[-1]) as adapted:
        trained_logits = _compute_logits(adapted, probe_ids)
    if not trained_logits.isfinite().all():
        raise JacrlError(
            f"{adapter_directories[-1]}: the logits are not finite, so training diverged; export an earlier checkpoint"
        )
    return base_logits, trained_logits, updates


def _write_merged(weights: _CheckpointWeights, updates: Sequence[Mapping[str, LowRank]], staging: Path) -> None:
    tensors = track_progress(weights.read(weights.layout, updates), "merging", len(weights.layout))
    write_checkpoint(staging, weights.checkpoint.restore_names((name, tensor.bfloat16()) for name, tensor in tensors))
    source = weights.checkpoint.directory
    config = read_json(source / "config.json") | dict.fromkeys(("dtype", "torch_dtype"), "bfloat16")
    (staging / "config.json").write_text(json.dumps(config, indent=2))


def _write_generation_config(source: Path, stop_ids: list[int], staging: Path) -> None:
    """Write the base's settings, changed so that a server stops and samples as jacrl's own decoding does."""
    path = source / "generation_config.json"
    default_config = GenerationConfig.from_model_config(AutoConfig.from_pretrained(source))
    settings = read_json(path) if path.is_file() else default_config.to_diff_dict()
    declared_ids = settings.get("eos_token_id")
    stop_ids = [*stop_ids, *(declared_ids if isinstance(declared_ids, list) else [declared_ids])]
    settings["eos_token_id"] = [token for token in dict.fromkeys(stop_ids) if token is not None]
    # Without do_sample, `transformers serve` ignores a request's temperature. A request cannot always undo the others.
    settings |= {"do_sample": True, "top_k": 0, "repetition_penalty": 1.0}
    settings.pop("_from_model_config", None)
    (staging / path.name).write_text(json.dumps(settings, indent=2))


def _write_adapter(
    weights: _CheckpointWeights,
    adapter_directories: Sequence[Path],
    updates: Sequence[Mapping[str, LowRank]],
    staging: Path,
) -> None:
    if len(adapter_directories) > 1:
        combine_adapters(weights.build_model(), updates).save_pretrained(str(staging), save_embedding_layers=False)
        return
    shutil.copyfile(adapter_directories[0] / ADAPTER_WEIGHTS, staging / ADAPTER_WEIGHTS)
    config = read_json(adapter_directories[0] / ADAPTER_CONFIG) | {"base_model_name_or_path": weights.base}
    (staging / ADAPTER_CONFIG).write_text(json.dumps(config, indent=2))


def _require_empty_output(output: Path) -> None:
    if output.exists() and (not output.is_dir() or any(output.iterdir())):
        raise JacrlError(f"{output}: already exists; give a new or empty directory")


def _require_disk_space(output: Path, weights: _CheckpointWeights) -> None:
    required_bytes = 2 * sum(torch.Size(location.shape).numel() for location in weights.layout.values())
    if (free_bytes := shutil.disk_usage(output.parent).free) < required_bytes:
        raise JacrlError(
            f"{output}: the merged model takes {required_bytes / GIB:.1f} GiB and the disk has "
            f"{free_bytes / GIB:.1f} free; write it elsewhere, or export the adapter alone"
        )


@torch.no_grad()
def _compute_logits(model: nn.Module, probe_ids: Tensor) -> Tensor:
    """Return centered logits, because adding a constant to a token's logits changes no probability."""
    logits_TV: Tensor = model(input_ids=probe_ids, use_cache=False).logits[0]
    return logits_TV - logits_TV.mean(-1, keepdim=True)


def _compute_distance(reference_TV: Tensor, other_TV: Tensor) -> float:
    if not other_TV.isfinite().all():
        return float("inf")
    return float(((other_TV - reference_TV).norm(dim=-1) / reference_TV.norm(dim=-1)).median())
