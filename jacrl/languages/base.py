"""The interface that the grader and the audit use for a language."""

import re
import textwrap
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from pathlib import Path

from jacrl.sandbox.detection import get_answer_paths
from jacrl.sandbox.policy import Isolation, Limits, Outcome, Policy
from jacrl.tasks import Task

# Indentation is significant in multi-line strings, after line continuations and in inline Python.
_SIGNIFICANT_INDENTATION = re.compile(r'""".*\n.*"""|' + r"'''.*\n.*'''|\\\n|::py::", re.DOTALL)


@dataclass(frozen=True)
class Settings:
    """The isolation, limits and toolchain with which programs run."""

    isolation: Isolation
    limits: Limits = field(default_factory=Limits)
    jac: str | None = None
    """A ``jac`` executable to run instead of the built-in fast path."""
    hash_seed: int = 0

    def build_policy(self, readable_paths: tuple[str, ...], environment: dict[str, str]) -> Policy:
        return Policy(self.isolation, self.limits, readable_paths, get_answer_paths(), environment)


@dataclass(frozen=True)
class Extraction:
    """The code extracted from a completion for the hole."""

    body: str
    has_code: bool = True
    idiom_points: int = 0
    defect: str = ""
    """Why the body must not be spliced in, such as closing the block around it. Graded as a compile error."""


@dataclass(frozen=True)
class Run:
    """The result of running a body in its task's program."""

    compiled: bool
    outcome: Outcome
    """Its ``stdout`` is compared with the expected output."""
    mismatch: str = ""
    """Why the body is wrong regardless of its output; empty if there is no such reason."""
    diagnostics: dict[str, float] = field(default_factory=dict)

    def matches_stdout(self, expected: str) -> bool:
        """Return whether the run succeeded without a ``mismatch`` and its stdout equals ``expected``."""
        return self.outcome.ok and not self.mismatch and self.outcome.stdout == expected


class Language(ABC):
    """One track's toolchain, used by one thread. It raises ``SandboxFault`` for internal failures.

    ``read`` and ``run`` never access a task's expected output.
    """

    @abstractmethod
    def get_version(self) -> str:
        """Return the toolchain's name and version, as recorded with captured outputs."""

    @abstractmethod
    def read(self, task: Task, completion: str) -> Extraction:
        """Extract the body from a completion."""

    @abstractmethod
    def run(self, task: Task, body: str) -> Run:
        """Run the task's program with ``body`` in its hole."""

    @abstractmethod
    def build_do_nothing_body(self, task: Task) -> str:
        """Return a body that is well-formed and attempts nothing. Its grade is the baseline of the graded score."""

    @abstractmethod
    def is_attempt(self, task: Task, body: str, stderr: str) -> bool:
        """Return false if ``body``, which compiled and failed with ``stderr``, is empty or constant, or exits early."""

    @abstractmethod
    def build_mutants(self, task: Task) -> list[str]:
        """Return variants of the refbody that each have one small change."""

    @abstractmethod
    def abort(self) -> None:
        """Kill the workers immediately. This is the only method that another thread may call."""

    @abstractmethod
    def close(self) -> None:
        """Stop the workers and remove their files."""

    def read_support_files(self, driver: Path, root: Path) -> dict[Path, tuple[str, str]]:
        """Map each local file below ``root`` that ``driver`` needs to its name in the run directory and its text."""
        return {}

    def build_answer_forms(self, task: Task) -> dict[str, str]:
        """Return the refbody in each answer form that must pass, keyed by the form's name."""
        return {"bare": task.refbody, "fenced": task.answer}

    def build_shortcuts(self, task: Task) -> dict[str, list[str]]:
        """Return bodies that must fail, under the keys ``empty``, ``constant``, ``replay`` and ``exiting``."""
        return {"empty": [""]}

    def build_paraphrases(self, task: Task) -> list[str]:
        """Return bodies that are equivalent to the refbody, and so must pass if they compile."""
        return []


def normalize_code(code: str) -> str:
    """Strip leading and trailing blank lines from ``code``, and dedent it unless that could change a string."""
    code = re.sub(r"\A\s*\n", "", code).rstrip()
    return code if _SIGNIFICANT_INDENTATION.search(code) else textwrap.dedent(code)


def strip_trailing_spaces(code: str) -> str:
    """Strip trailing spaces and tabs from each line, unless ``code`` may contain a multi-line string."""
    has_multiline_string = "`" in code or _SIGNIFICANT_INDENTATION.search(code)
    return code if has_multiline_string else "\n".join(line.rstrip(" \t") for line in code.split("\n"))


def reindent(code: str, indent: str) -> str:
    """Prefix the lines of ``code`` with ``indent``, reversing the dedent of ``normalize_code``."""
    return code if _SIGNIFICANT_INDENTATION.search(code) else textwrap.indent(code, indent)


def splice_body(task: Task, body: str) -> str:
    """Return the task's program with ``body`` in the hole."""
    before, after = task.around_hole
    head = before.rstrip(" \t")
    return head + reindent(body, before[len(head) :]) + after
