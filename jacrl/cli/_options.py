"""The options that several commands share."""

import os
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any

import typer

from jacrl.errors import JacrlError
from jacrl.models.provenance import read_provenance
from jacrl.models.sampling import DEFAULT_TEMPERATURE, DEFAULT_TOP_P
from jacrl.tasks import TaskSet

if TYPE_CHECKING:
    from jacrl import Grader
    from jacrl.evaluation import EvalOptions
    from jacrl.evaluation.source import Source

MODEL_HELP = "A hub id, a model or adapter directory, or with --endpoint the served model's name."
OUTPUT = ("--output-dir", "--output_dir", "-o")
_DEFAULT_CONCURRENCY = 16

Model = Annotated[str, typer.Argument(help=MODEL_HELP, show_default=False)]
Tasks = Annotated[
    str | None,
    typer.Option(metavar="DIR", help="A task directory, or the shipped jac-hole (default), jac-file or node."),
]
TaskIds = Annotated[list[str] | None, typer.Option("--task", metavar="ID", help="Only this task; may be repeated.")]
Formula = Annotated[str, typer.Option(help="The reward: dense_v2, pass_first or MODULE:FUNCTION.")]
Similarity = Annotated[str, typer.Option(help="rapidfuzz or difflib.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]


@dataclass(frozen=True)
class GraderOptions:
    workers: Annotated[int | None, typer.Option(min=1, help="Grader processes; by default one for each core.")] = None
    jac: Annotated[str | None, typer.Option(metavar="PATH", help="Grade with this jac executable.")] = None
    unconfined: Annotated[bool, typer.Option("--unconfined", help="Run answers without the sandbox.")] = False

    def open_grader(self, **reward_options: Any) -> "Grader":
        from jacrl import Grader

        return Grader(workers=self.workers, jac=self.jac, unconfined=self.unconfined, **reward_options)


@dataclass(frozen=True)
class SamplingOptions:
    temperature: Annotated[float, typer.Option(help="The temperature of sampled answers.")] = DEFAULT_TEMPERATURE
    top_p: Annotated[float, typer.Option("--top-p", "--top_p", help="The top-p of sampled answers.")] = DEFAULT_TOP_P
    seed: Annotated[int, typer.Option(help="The seed of sampled answers.")] = 0
    max_new_tokens: Annotated[
        int | None,
        typer.Option(
            "--max-new-tokens", "--max_new_tokens", help="The token limit of an answer; by default from the tasks."
        ),
    ] = None

    def build_eval_options(self, samples: int, greedy: bool) -> "EvalOptions":
        from jacrl.evaluation import EvalOptions

        return EvalOptions(samples=samples, greedy=greedy, **vars(self))


@dataclass(frozen=True)
class SourceOptions:
    endpoint: Annotated[
        str | None,
        typer.Option(metavar="URL", help="An OpenAI-compatible server, as http://HOST:PORT/v1. Key: $JACRL_API_KEY."),
    ] = None
    quantization: Annotated[str, typer.Option(help="For a local model: auto, nf4 or none.")] = "auto"
    batch_size: Annotated[
        int | None,
        typer.Option(
            "--batch-size",
            "--batch_size",
            min=1,
            help=f"Answers decoded at once (default: as many as fit), or concurrent requests ({_DEFAULT_CONCURRENCY}).",
        ),
    ] = None
    thinking: Annotated[
        bool | None, typer.Option("--thinking/--no-thinking", help="Let a model with a reasoning mode use it.")
    ] = None

    def open_source(self, model: str) -> "Source":
        """Return the endpoint if there is one, or else a local model that loads on first use."""
        if self.endpoint is None:
            from jacrl.evaluation.local import LocalSource

            thinking = read_provenance(model).thinking if self.thinking is None else self.thinking
            return LocalSource.from_name(model, self.quantization, self.batch_size, thinking=thinking)
        if self.quantization != "auto":
            raise JacrlError(
                "--quantization is for a local model, and an endpoint's server chooses its own; leave it out"
            )
        from jacrl.evaluation.endpoint import KEY_VARIABLE, EndpointSource

        concurrency = self.batch_size or _DEFAULT_CONCURRENCY
        return EndpointSource(
            self.endpoint, model, os.environ.get(KEY_VARIABLE), concurrency, thinking=bool(self.thinking)
        )


@dataclass(frozen=True)
class PromptOptions:
    """An option that is not given comes from the run that trained the model, if there is one."""

    library: Annotated[
        bool | None, typer.Option("--library/--no-library", help="Put retrieved API reference in the prompt.")
    ] = None
    system: Annotated[str | None, typer.Option("--prompt.system", metavar="TEXT", help="The system prompt.")] = None
    examples: Annotated[
        int | None, typer.Option("--prompt.examples", metavar="N", min=0, help="Show N solved training tasks first.")
    ] = None

    def apply_to(self, tasks: TaskSet, model: str, examples_from: TaskSet | None = None) -> TaskSet:
        """Return ``tasks`` with these settings. By default the examples come from the tasks of the model's run."""
        from jacrl.tasks.few_shot import apply_prompt

        provenance = read_provenance(model)
        system = provenance.prompt.get("system") if self.system is None else self.system
        example_count = provenance.prompt.get("examples", 0) if self.examples is None else self.examples
        if example_count and examples_from is None:
            examples_from = provenance.load_tasks(model)
        tasks = apply_prompt(tasks, system, example_count, examples_from or ())
        if not (provenance.library if self.library is None else self.library):
            return tasks
        from jacrl.library import with_library

        return with_library(tasks)


GRADER, SAMPLING, SOURCE, PROMPT = GraderOptions(), SamplingOptions(), SourceOptions(), PromptOptions()
"""The defaults, which also mark a parameter as a group for `expand_option_groups`."""
