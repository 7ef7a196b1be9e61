"""Probe an endpoint for what its API does not report: whether its weights changed, and whether it samples."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from jacrl.errors import JacrlError
from jacrl.evaluation.results import Evaluation
from jacrl.evaluation.source import Chat, Completion, GroupSampling, Source

_REPEATED_ANSWER_COUNT = 4
_INSPECTED_GROUP_COUNT = 8
_PROBE_SAMPLING = GroupSampling(max_new_tokens=48, temperature=2.0, n=3)


def repeats_saved_answers(source: Source, evaluation: Evaluation) -> bool:
    """Return whether ``source`` reproduces the text of a few evenly spaced saved answers."""
    samples = next(iter(evaluation.options.plan_draws()))
    saved_answers = [answer for answer in evaluation.answers if answer.sample == samples[0]]
    for answer in saved_answers[:: max(1, len(saved_answers) // _REPEATED_ANSWER_COUNT)][:_REPEATED_ANSWER_COUNT]:
        task = evaluation.tasks[answer.task_id]
        sampling = evaluation.options.plan_draws(evaluation.get_token_limit(task.split))[samples]
        [(_, [completion])] = source.complete([task.messages], replace(sampling, n=1))
        if completion.text != answer.completion:
            return False
    return True


def require_sampling(
    source: Source, chats: Sequence[Chat], groups: Iterator[tuple[int, list[Completion]]]
) -> Iterator[tuple[int, list[Completion]]]:
    """Yield ``groups``. Raise if their samples are identical because the server ignores ``temperature``.

    A model that has memorized its tasks also gives identical samples, but not at the probe's temperature.
    """
    first_groups = list(islice(groups, _INSPECTED_GROUP_COUNT))
    suspect_chats = [chats[index] for index, completions in first_groups if _are_identical(completions)]
    if 2 * len(suspect_chats) > len(first_groups):
        probes = [completions for _, completions in source.complete(suspect_chats, _PROBE_SAMPLING)]
        if 4 * sum(map(_are_identical, probes)) > 3 * len(probes):
            raise JacrlError(
                f"{source.identity['endpoint']} ignores temperature: its samples are identical even at "
                f"{_PROBE_SAMPLING.temperature}, so pass@k would repeat the greedy rate; set do_sample to true in the "
                "served model's generation_config.json, or evaluate without samples"
            )
    yield from first_groups
    yield from groups


def _are_identical(completions: Sequence[Completion]) -> bool:
    return len(completions) > 1 and len(set(completions)) == 1 and not completions[0].withheld
