"""Detect signs that a run's results reflect a training or grading fault rather than the model."""

from collections.abc import Iterator
from dataclasses import dataclass

from jacrl.evaluation.display import WARNINGS, collect_warnings
from jacrl.grading.grade import GRADER_VERSION
from jacrl.io.console import format_count
from jacrl.ladder.report.results import GRADED_OTHERWISE, CellResult, Results
from jacrl.runs.training_log import REWARD_ONLY_GAIN, has_reward_only_gain

_MESSAGES = {
    "failed": "Cells failed. Repeating the command retries them.",
    "stale": "Cells continue an SFT adapter that has since been trained further, and are left out. Run them again.",
    "mixed": "Cells were graded in another way or on other tasks than the rest, and are left out. "
    "Run `jacrl rescore` on the whole run.",
    "old_grader": "An older grader judged these answers, and it failed some correct ones. Run `jacrl rescore`.",
    "seeds": "Cells are left out of the curves and lifts, since other seeds lack them or have other step counts.",
    "rung_1": "Rung 1 did not memorize its one task. Check the training before using any other result.",
    "unchanged": "Adapters give exactly their starting point's answers, so a lift of zero there says nothing of "
    "what training can do. If they had a gradient, check the learning rate and the steps.",
    "flat": "The ladder is perfectly flat: every cell passes as many held-out tasks. Inspect some answers, to see "
    "whether the model or the harness is the cause.",
    **{outcome: f"Answers {cause}." for outcome, cause in WARNINGS.items()},
    "reward_only": REWARD_ONLY_GAIN,
    "zero_variance": "GRPO had nothing to learn from: in every group, all answers had the same reward.",
}


@dataclass(frozen=True)
class Flag:
    """One kind of problem. ``places`` lists the affected cells or models."""

    kind: str
    message: str
    places: list[str]


def find_flags(results: Results) -> list[Flag]:
    """Return the flags that apply, most severe first."""
    occurrences = [
        *_find_run_flags(results),
        *(flag for result in results.cells for flag in _find_cell_flags(result, results)),
    ]
    flags = [
        Flag(kind, message, [location for flag_kind, location in occurrences if flag_kind == kind])
        for kind, message in _MESSAGES.items()
    ]
    return [flag for flag in flags if flag.places]


def _find_cell_flags(result: CellResult, results: Results) -> Iterator[tuple[str, str]]:
    cell = result.cell
    if result.state == "failed":
        yield "failed", f"{cell.name}: {result.record.error}"
    if result.state == "stale":
        yield "stale", cell.name
    if result.state == GRADED_OTHERWISE:
        yield "mixed", cell.name
    if result.grading and result.grading.grader_version < GRADER_VERSION:
        yield "old_grader", cell.name
    if result.evaluation and not any(result is pooled for pooled in results.pooled):
        yield "seeds", f"{cell.name} ({format_count(result.record.steps, 'step')})"
    has_zero_variance = result.record.outcome.get("all_zero_variance")
    if has_zero_variance:
        yield "zero_variance", cell.name
    if has_reward_only_gain(result.log):
        yield "reward_only", cell.name
    if not result.evaluation:
        return
    if cell.size == 1 and cell.condition in ("sft", "sft_grpo") and not all(result.get_passes("memorize").values()):
        yield "rung_1", cell.name
    start_evaluation = next((other.evaluation for other in results.done if other.cell == cell.start), None)
    if start_evaluation:
        start_completions = {answer.task_id: answer.completion for answer in start_evaluation.get_greedy_answers()}
        matches = [
            start_completions[answer.task_id] == answer.completion
            for answer in result.evaluation.get_greedy_answers()
            if answer.task_id in start_completions
        ]
        if matches and all(matches):
            yield (
                "unchanged",
                f"{cell.name} (all {len(matches)} answers{'; no reward variance' if has_zero_variance else ''})",
            )
    for outcome, count_text in collect_warnings(result.evaluation):
        yield outcome, f"{cell.name} ({count_text})"


def _find_run_flags(results: Results) -> Iterator[tuple[str, str]]:
    for model in results.models:
        cells = [
            result for result in results.done if result.cell.model == model and result.get_passes(results.held_out)
        ]
        pass_counts = {result.metrics[results.held_out].passed for result in cells}
        if len({result.cell.rung for result in cells} - {None}) > 1 and len(pass_counts) == 1:
            yield "flat", f"{model} ({pass_counts.pop()} passed in each of {len(cells)} cells)"
