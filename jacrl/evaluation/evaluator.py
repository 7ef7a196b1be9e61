"""Generate the answers that an eval directory lacks, grade them, and save them incrementally."""

import hashlib
import json
import os
import re
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING

from jacrl.errors import JacrlError
from jacrl.evaluation import storage
from jacrl.evaluation.answers import Answer
from jacrl.evaluation.baseline import grade_baseline
from jacrl.evaluation.endpoint_checks import repeats_saved_answers, require_sampling
from jacrl.evaluation.grades import build_grader_stamps, regrade_answers
from jacrl.evaluation.rescore import regrade_and_save
from jacrl.evaluation.results import READS, EvalOptions, Evaluation
from jacrl.evaluation.selector import run_empty_body
from jacrl.evaluation.settings import require_same_settings
from jacrl.evaluation.source import Completion, HasTokenizer, Source, drop_locations
from jacrl.grading.grade import Grade
from jacrl.io.console import explain_interrupt, format_count, track_progress
from jacrl.io.log import get_logger
from jacrl.tasks import Task, TaskSet
from jacrl.tasks.token_limits import check_token_limit, choose_token_limit

if TYPE_CHECKING:
    from jacrl import Grader

logger = get_logger(__name__)

_CompletionGroup = tuple[Task, range, list[Completion]]
_DEFAULT_OPTIONS = EvalOptions()


def evaluate(
    source: Source,
    tasks: TaskSet,
    folder: str | os.PathLike[str],
    grader: "Grader",
    options: EvalOptions = _DEFAULT_OPTIONS,
    *,
    check_token_limit: bool = True,
    check_endpoint: bool = True,
) -> Evaluation:
    """Evaluate ``source`` on ``tasks``, and save the results in the directory ``folder``.

    Repeating the call resumes after the last saved answer, and regrades answers that had a grader error or an older
    grader version. It raises if any setting that affects results has changed.

    ``check_token_limit`` rejects a limit that would truncate a refbody. ``check_endpoint`` reuses an endpoint's saved
    answers only if it still reproduces them, and rejects an endpoint that ignores the temperature.
    """
    directory = Path(folder)
    if not tasks:
        raise JacrlError("there are no tasks to evaluate; choose another split or task directory")
    if (
        directory.is_dir()
        and not storage.is_started(directory)
        and any(path.name[0] != "." for path in directory.iterdir())
    ):
        raise JacrlError(
            f"{directory}: contains other files and no evaluation to resume; use an empty or new directory"
        )
    stamps, check_endpoint = build_grader_stamps(grader, tasks), check_endpoint and "endpoint" in source.identity
    with storage.lock_directory(directory), explain_interrupt(directory):
        evaluation = _resume_evaluation(directory, Evaluation(tasks, options, dict(source.identity)), stamps)
        if check_endpoint and evaluation.answers:
            evaluation = _archive_if_unverified(directory, evaluation, source)
        if storage.read_status(directory).is_outdated and evaluation.answers:
            evaluation = regrade_and_save(directory, evaluation, tasks, grader).after
            logger.warning("%s: regraded the saved answers, which had grades from an older grader", directory)
        if not evaluation.finished:
            _start_grader(grader, tasks)
            evaluation = _prepare_evaluation(directory, evaluation, source, grader, check_token_limit)
            _grade_and_save(_generate_missing(source, evaluation, check_endpoint), directory, grader, stamps)
            evaluation = replace(
                storage.load_evaluation(directory),
                environment=evaluation.environment | dict(source.describe_environment()),
            )
            storage.write_record(directory, evaluation)  # an endpoint's request format is now known
        if not storage.is_finished(directory):
            regraded_answers = iter(
                regrade_answers([answer for answer in evaluation.answers if not answer.is_judged], tasks, grader)
            )
            answers = [answer if answer.is_judged else next(regraded_answers) for answer in evaluation.answers]
            evaluation = replace(evaluation, answers=answers)
            storage.write_answers(directory, evaluation)
        return evaluation


def require_judged(directory: Path, grader_error_count: int) -> None:
    """Raise if the grader failed on any answer in ``directory``."""
    if grader_error_count:
        raise JacrlError(
            f"{directory}: the grader failed on {format_count(grader_error_count, 'answer')}; "
            "run `jacrl doctor`, then repeat the command to regrade them"
        )


def build_default_directory(source: Source, tasks: TaskSet, grader: "Grader", options: EvalOptions) -> Path:
    """Return a path derived from these settings, so that the same command resumes and a different one starts anew."""
    settings = _collect_settings(Evaluation(tasks, options, dict(source.identity))), build_grader_stamps(grader, tasks)
    digest = hashlib.sha256(json.dumps(settings, sort_keys=True).encode()).hexdigest()[:8]
    name = re.sub(r"[^\w.-]+", "-", Path(str(source.identity["model"])).name)[:60]
    return Path("runs", "eval", f"{name}-{digest}")


def _resume_evaluation(directory: Path, requested: Evaluation, stamps: dict[str, str]) -> Evaluation:
    saved = storage.load_evaluation(directory) if storage.is_started(directory) else requested
    if not saved.answers:
        return requested
    if requested.options.max_new_tokens is None:
        requested = replace(requested, options=replace(requested.options, max_new_tokens=saved.options.max_new_tokens))
    # Early format 1 files store the revision only in the environment, and have no `thinking` setting.
    recorded = {"revision": saved.environment.get("revision"), "thinking": requested.model.get("thinking")}
    recorded = {key: value for key, value in recorded.items() if key in requested.model}
    require_same_settings(recorded | _collect_settings(saved), _collect_settings(requested), directory)
    for answer in saved.answers:
        require_same_settings(
            {"grader": answer.grader}, {"grader": stamps[saved.tasks[answer.task_id].track]}, directory
        )
    return saved


def _archive_if_unverified(directory: Path, evaluation: Evaluation, source: Source) -> Evaluation:
    """Archive the saved answers, unless the eval is unfinished and the endpoint reproduces them.

    The weights served under a model name can change, so a finished eval of an endpoint is never reused.
    """
    if not storage.is_finished(directory) and repeats_saved_answers(source, evaluation):
        return evaluation
    archive_directory = storage.archive_evaluation(directory, evaluation)
    logger.warning(
        "querying the endpoint again, since its weights may have changed; the earlier answers are in %s",
        archive_directory,
    )
    return replace(evaluation, answers=[])


def _prepare_evaluation(
    directory: Path, evaluation: Evaluation, source: Source, grader: "Grader", check_limit: bool
) -> Evaluation:
    """Record the environment, the token limits and the baseline, before the first new answer."""
    tasks, limit = evaluation.tasks, evaluation.options.max_new_tokens
    count_tokens = source.count_tokens if isinstance(source, HasTokenizer) else None
    if limit and check_limit and not evaluation.environment:
        check_token_limit(tasks, count_tokens, limit, "max_new_tokens")
    environment = dict(source.describe_environment())
    if evaluation.answers:
        saved = {"thinking": True} | evaluation.environment  # evals saved without this key had thinking on
        compared_keys = environment.keys() - ({"request", "thinking"} if "request" in environment else set())
        require_same_settings(
            {key: saved.get(key) for key in compared_keys}, {key: environment[key] for key in compared_keys}, directory
        )
    else:
        (directory / storage.ANSWERS_FILE).unlink(missing_ok=True)
    if limit is None:
        splits = [READS[read] for read in evaluation.reads]
        thinking = bool(environment.get("thinking"))
        limits = {split: choose_token_limit(tasks.split(split), count_tokens, thinking) for split in splits}
        environment["token_limits"] = evaluation.environment.get("token_limits", limits)
    evaluation = replace(evaluation, environment=environment, baseline=grade_baseline(grader, tasks))
    storage.write_record(directory, evaluation)
    storage.write_answers(directory, evaluation)  # drops a partial last line, which would corrupt an append
    return evaluation


def _collect_settings(evaluation: Evaluation) -> dict[str, object]:
    splits = {split: evaluation.tasks.split(split) for split in READS.values()}
    return {
        **drop_locations(evaluation.model),
        **asdict(evaluation.options),
        "library": any(task.notes for task in evaluation.tasks),
        "tasks": {name: f"{len(tasks)} ({tasks.fingerprint()})" for name, tasks in splits.items() if tasks},
    }


def _start_grader(grader: "Grader", tasks: TaskSet) -> None:
    """Check that the grader passes a reference answer of each track, before the slow loading of a model."""
    for task in {task.track: task for task in tasks}.values():
        grade = grader.grade(task, task.answer)
        if not grade.passed:
            raise JacrlError(
                f"{task.id}: its own refbody is graded {grade.status}, so scores would be invalid; "
                f"run `jacrl doctor` and `jacrl tasks audit`\n{grade.stderr}".strip()
            )


def _generate_missing(source: Source, evaluation: Evaluation, check_sampling: bool) -> Iterator[_CompletionGroup]:
    saved_keys = {(answer.task_id, answer.sample) for answer in evaluation.answers}
    for samples in evaluation.options.plan_draws():
        # One read at a time, so that the holdout's batches do not depend on the rung.
        for read in evaluation.reads:
            tasks = evaluation.tasks.split(READS[read])
            sampling = evaluation.options.plan_draws(evaluation.get_token_limit(READS[read]))[samples]
            skip = {index for index, task in enumerate(tasks) if (task.id, samples[0]) in saved_keys}
            chats = [task.messages for task in tasks]
            groups = source.complete(chats, sampling, skip)
            if check_sampling and sampling.n > 1:
                groups = require_sampling(source, chats, groups)
            label = f"{read}, {f'{sampling.n} samples' if samples[0] else 'greedy'}"
            for index, completions in track_progress(groups, label, len(tasks) - len(skip)):
                yield tasks[index], samples, completions


def _grade_and_save(
    groups: Iterable[_CompletionGroup], directory: Path, grader: "Grader", stamps: dict[str, str]
) -> None:
    """Grade and save on other threads, while the calling thread generates."""
    has_failed = False

    def save_answers(
        task: Task, samples: range, completions: list[Completion], grades: dict[str, Future[Grade]]
    ) -> None:
        nonlocal has_failed
        if has_failed:  # the failed append may have left a partial line, which must stay last
            return
        has_failed = True
        empty_body_stdout = run_empty_body(grader, task) if samples[0] else None
        graded = [(completion, grades[completion.text].result()) for completion in completions]
        answers = [
            Answer(
                task.id,
                sample,
                completion.text,
                completion.truncated,
                grade,
                stamps[task.track],
                grade.stdout == empty_body_stdout,
                completion.withheld,
            )
            for sample, (completion, grade) in zip(samples, graded, strict=True)
        ]
        storage.append_answers(directory, answers)
        has_failed = False

    pending_saves: deque[Future[None]] = deque()
    with ThreadPoolExecutor(1) as writer:
        for task, samples, completions in groups:
            grades = {
                text: grader.submit(task, text) for text in dict.fromkeys(completion.text for completion in completions)
            }
            pending_saves.append(writer.submit(save_answers, task, samples, completions, grades))
            while pending_saves and pending_saves[0].done():
                pending_saves.popleft().result()
    for future in pending_saves:
        future.result()
