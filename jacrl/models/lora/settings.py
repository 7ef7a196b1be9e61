"""The settings of a new LoRA adapter, for Python callers and for the ``lora`` section of a config."""

from dataclasses import dataclass, field

from jacrl.errors import JacrlError

TARGETS = ("attention", "attention+mlp")


@dataclass(frozen=True)
class LoraSettings:
    """No setting adapts the router or the output head."""

    rank: int = field(default=16, metadata={"description": "The adapter's rank."})
    alpha: int = field(default=32, metadata={"description": "The adapter is scaled by alpha / rank."})
    targets: str = field(default="attention", metadata={"description": "'attention+mlp' adds the MLPs or experts."})
    expert_rank: int | None = field(
        default=None, metadata={"description": "The rank on each expert, at the same scale; by default lora.rank."}
    )

    def __post_init__(self) -> None:
        if self.targets not in TARGETS:
            raise JacrlError(f"lora.targets = {self.targets!r}: LoRA targets must be {' or '.join(TARGETS)}")
        for name in ("rank", "alpha", "expert_rank"):
            if (value := getattr(self, name)) is not None and value <= 0:
                raise JacrlError(f"lora.{name} = {value}: a LoRA {name} must be positive")

    @property
    def on_mlp(self) -> bool:
        return self.targets == "attention+mlp"
