"""Decoding settings, shared by local models and endpoints."""

import math
from dataclasses import dataclass

from jacrl.errors import JacrlError

DEFAULT_TEMPERATURE, DEFAULT_TOP_P = 0.8, 0.95
"""Of the samples that eval, harvest and solve draw."""


@dataclass(frozen=True, kw_only=True)
class Sampling:
    """Sampling parameters. Temperature 0 is greedy; ``top_k`` 0 and ``top_p`` 1 disable those filters."""

    max_new_tokens: int = 512
    temperature: float = 0.0
    top_p: float = 1.0
    top_k: int = 0
    seed: int = 0

    def __post_init__(self) -> None:
        for name, is_valid, requirement in (
            ("max_new_tokens", self.max_new_tokens >= 1, "1 or more"),
            ("temperature", 0 <= self.temperature < math.inf, "0 (greedy) or more"),
            ("top_p", 0 < self.top_p <= 1, "above 0 and at most 1"),
            ("top_k", self.top_k >= 0, "0 (no limit) or more"),
            ("seed", self.seed >= 0, "0 or more"),
        ):
            if not is_valid:
                raise JacrlError(f"{name} is {getattr(self, name)}; it must be {requirement}")
