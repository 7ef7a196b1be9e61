"""The options, tasks and graded answers of an evaluation."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from jacrl.errors import JacrlError
from jacrl.evaluation.answers import Answer, BaselineGrade
from jacrl.evaluation.source import GroupSampling
from jacrl.models.sampling import DEFAULT_TEMPERATURE, DEFAULT_TOP_P
from jacrl.tasks import TaskSet
from jacrl.tasks.token_limits import MIN_DEFAULT_LIMIT

if TYPE_CHECKING:
    from jacrl.evaluation.metrics import Metrics

READS = {"memorize": "train", "dev": "dev", "generalize": "holdout"}
_GREEDY_SAMPLES = range(1)


@dataclass(frozen=True)
class EvalOptions:
    """The answers to generate for each task: a greedy one, and ``samples`` more for pass@k and the selector."""

    max_new_tokens: int | None = None
    """By default, each split gets a limit that fits its longest reference answer."""
    samples: int = 0
    temperature: float = DEFAULT_TEMPERATURE
    top_p: float = DEFAULT_TOP_P
    seed: int = 0
    greedy: bool = True

    def __post_init__(self) -> None:
        if not self.plan_draws():
            raise JacrlError("greedy is False and samples is 0, so no answer is generated; set samples to 1 or more")

    def plan_draws(self, token_limit: int = MIN_DEFAULT_LIMIT) -> dict[range, GroupSampling]:
        """Return the sampling settings of each pass over the tasks, keyed by its sample numbers (0 is greedy)."""
        token_limit = token_limit if self.max_new_tokens is None else self.max_new_tokens
        draws = {_GREEDY_SAMPLES: GroupSampling(max_new_tokens=token_limit)} if self.greedy else {}
        if self.samples:
            sampling = GroupSampling(
                max_new_tokens=token_limit,
                temperature=self.temperature,
                top_p=self.top_p,
                seed=self.seed,
                n=self.samples,
            )
            draws[range(1, self.samples + 1)] = sampling
        return draws


@dataclass(frozen=True)
class Evaluation:
    """The answers of one model to a set of tasks, finished or not."""

    tasks: TaskSet
    options: EvalOptions
    model: dict[str, Any]
    environment: dict[str, Any] = field(default_factory=dict)
    answers: list[Answer] = field(default_factory=list, repr=False)
    baseline: dict[str, BaselineGrade] = field(default_factory=dict, repr=False)
    """Keyed by task id."""

    def get_token_limit(self, split: str) -> int:
        return int(self.options.max_new_tokens or self.environment["token_limits"][split])

    @property
    def grader_error_count(self) -> int:
        return sum(not answer.is_judged for answer in self.answers)

    @property
    def expected_answer_count(self) -> int:
        """The number of answers in the finished evaluation."""
        return len(self.tasks) * (self.options.greedy + self.options.samples)

    @property
    def finished(self) -> bool:
        return len(self.answers) == self.expected_answer_count

    @property
    def reads(self) -> list[str]:
        """The reads (``memorize``, ``dev``, ``generalize``) whose split has tasks."""
        return [read for read, split in READS.items() if self.tasks.split(split)]

    def get_greedy_answers(self, read: str | None = None) -> list[Answer]:
        """Return the greedy answers of ``read``, or of all reads if it is ``None``."""
        return [answer for answer in self._get_answers(read) if not answer.sample]

    def get_sampled_answers(self, read: str | None = None) -> list[Answer]:
        """Return the sampled answers of ``read``, or of all reads if it is ``None``."""
        return [answer for answer in self._get_answers(read) if answer.sample]

    def summary(self) -> "dict[str, Metrics]":
        """Return the metrics of each read."""
        from jacrl.evaluation.metrics import compute_metrics  # SciPy is slow to import

        return {
            read: compute_metrics(self.tasks.split(READS[read]), self.answers, self.baseline) for read in self.reads
        }

    def _get_answers(self, read: str | None) -> list[Answer]:
        tasks = self.tasks if read is None else self.tasks.split(READS[read])
        return [answer for answer in self.answers if answer.task_id in tasks]
