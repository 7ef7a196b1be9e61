"""The score thresholds that a hit must reach to be returned."""

from collections.abc import Sequence
from dataclasses import dataclass

from jacrl.library.leaf import Hit


@dataclass(frozen=True)
class Gate:
    """A hit passes if it scores at least ``floor``, and at least ``cliff`` times the top hit's score."""

    floor: float
    cliff: float

    def admit(self, hits: Sequence[Hit]) -> list[Hit]:
        threshold = max([self.floor, *(self.cliff * hit.score for hit in hits)])
        return [hit for hit in hits if hit.score >= threshold]


# Calibrated on the dev queries: `scripts/bench library` recomputes them.
GATES = {"jac": Gate(floor=0.245, cliff=0.7), "node": Gate(floor=0.32, cliff=0.55)}
