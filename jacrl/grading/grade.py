"""The result of grading one completion."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal, get_args

from jacrl.grading.display import format_html, format_output_diff, format_text

Status = Literal[
    "passed", "wrong_output", "runtime_error", "compile_error", "no_code", "timeout", "limit", "grader_error"
]
STATUSES: tuple[Status, ...] = get_args(Status)
TERMS = ("compiles", "runs", "output", "idiom", "body_sim")
GRADER_VERSION = 2
"""Incremented whenever a completion's grade can change. Grades of different versions are never mixed."""


@dataclass(frozen=True)
class Grade:
    """A completion's status and output, its reward, and each term of the reward."""

    task_id: str
    status: Status
    reward: float | None
    """``None`` only for a ``grader_error``, which is never the model's fault."""
    compiles: float = 0.0
    runs: float = 0.0
    output: float = 0.0
    idiom: float = 0.0
    body_sim: float = 0.0
    osim: float = 0.0
    body: str = ""
    stdout: str = ""
    stderr: str = ""
    expected_stdout: str = field(default="", repr=False)
    diagnostics: dict[str, float] = field(default_factory=dict, hash=False)
    """Track-specific metrics, which the reward does not use."""
    grader_version: int = GRADER_VERSION

    @property
    def passed(self) -> bool:
        return self.status == "passed"

    @property
    def terms(self) -> dict[str, float]:
        """The five terms of the reward, unweighted."""
        return {name: getattr(self, name) for name in TERMS}

    def __str__(self) -> str:
        return format_text(self._format_fields(), self._format_sections())

    def _repr_html_(self) -> str:
        return format_html(self._format_fields(), self._format_sections())

    def _format_fields(self) -> dict[str, str]:
        scores = {"reward": self.reward, **self.terms, "osim": self.osim, **self.diagnostics}
        formatted_scores = {name: "none" if score is None else f"{score:.3f}" for name, score in scores.items()}
        return {"task": self.task_id, "status": self.status, **formatted_scores}

    def _format_sections(self) -> dict[str, str]:
        diff = format_output_diff(self.expected_stdout, self.stdout) if self.compiles else ""
        return {"body": self.body, "output diff": diff, "stderr": self.stderr}

    def to_dict(self) -> dict[str, Any]:
        """Return the grade as a JSON-serializable dict."""
        return {"task_id": self.task_id, "passed": self.passed, **asdict(self)}

    @classmethod
    def from_dict(cls, row: dict[str, Any]) -> "Grade":
        """Invert ``to_dict``, ignoring unknown keys. A ``row`` without ``grader_version`` has version 1."""
        row = {"grader_version": 1} | row
        return cls(**{name: row[name] for name in cls.__dataclass_fields__ if name in row})
