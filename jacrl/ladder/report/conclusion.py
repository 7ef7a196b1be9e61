"""Build the conclusion's sentences. Each claims only what its statistical test supports."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from jacrl.evaluation.display import format_lift, format_percent, format_points, format_rate
from jacrl.io.console import format_count
from jacrl.ladder.report.curves import HEADLINE, UNSEEN, Shape, compute_curve
from jacrl.ladder.report.lifts import INCONCLUSIVE, NO_LIFT, RungLift
from jacrl.ladder.report.results import LABELS, Results

_TREATMENTS = {HEADLINE: "GRPO", UNSEEN: "GRPO on unseen tasks"}


@dataclass(frozen=True)
class Conclusion:
    """The conclusion for one model's ladder."""

    model: str
    headline: str
    evidence: list[str]
    """The statistics that support ``headline``."""
    details: list[str]


def build_conclusion(
    results: Results, model: str, lifts: list[RungLift], shapes: dict[tuple[str, str], Shape]
) -> Conclusion:
    lifts_by_pair: dict[tuple[str, str], list[RungLift]] = {}
    for lift in lifts:
        if lift.model == model:
            lifts_by_pair.setdefault((lift.before, lift.after), []).append(lift)
    headline_lifts = lifts_by_pair.pop(HEADLINE, None) or lifts_by_pair.pop(UNSEEN, [])
    details = [
        *_describe_memorization(results, model),
        *(
            f"{_describe_verdicts(pair_lifts)} {_describe_difference(pair_lifts[-1], pair_lifts)}."
            + _describe_sampled_lift(pair_lifts[-1])
            for pair_lifts in lifts_by_pair.values()
        ),
    ]
    for (name, condition), shape in shapes.items():
        if name == model and condition != "grpo":
            peak_rate = compute_curve(results, model, condition, results.held_out)[shape.peak].value
            trend = (
                f"no larger rung detectably beats rung {shape.flat_from}" if shape.flat_from else "it is still rising"
            )
            details.append(
                f"The {LABELS[condition]} curve peaks at rung {shape.peak} ({format_percent(peak_rate)}); {trend}."
            )
    headline = _describe_verdicts(headline_lifts) if headline_lifts else _describe_run_without_lifts(results, model)
    return Conclusion(model, headline, list(_describe_evidence(headline_lifts, results.split)), details)


def _describe_verdicts(lifts: list[RungLift]) -> str:
    before, after = lifts[0].before, lifts[0].after
    treatment, control = (_TREATMENTS[before, after], "SFT") if before == "sft" else (LABELS[after], "the base")
    rungs = {
        verdict: f"rung{'s' * (len(names) > 1)} {', '.join(names)}"
        for verdict in ("lift", "loss", INCONCLUSIVE)
        if (names := [lift.rung for lift in lifts if lift.verdict == verdict])
    }
    if not rungs:
        rung_text = f"rung {lifts[0].rung}" if len(lifts) == 1 else f"any of {len(lifts)} rungs"
        return f"No detectable lift from {treatment} over {control} at {rung_text}."
    effects = [
        f"{effect} {control} at {rungs[verdict]}"
        for effect, verdict in (("improves on", "lift"), ("does worse than", "loss"))
        if verdict in rungs
    ]
    sentences = [f"{treatment} {' and '.join(effects)}."] if effects else []
    if INCONCLUSIVE in rungs:
        sentences.append(
            f"No verdict on {treatment} against {control} at {rungs[INCONCLUSIVE]}: "
            "truncated or withheld answers could explain the difference."
        )
    return " ".join(sentences)


def _describe_difference(lift: RungLift, lifts: list[RungLift]) -> str:
    paired = lift.paired
    prefix = f"At rung {lift.rung} the" if len(lifts) > 1 else "The"
    return (
        f"{prefix} difference is {format_points(paired.lift)} points "
        f"(95% interval {format_points(paired.low)} to {format_points(paired.high)})"
    )


def _describe_sampled_lift(lift: RungLift) -> str:
    if lift.sampled is None:
        return ""
    return f" In sampled pass@1 it is {format_lift(lift.sampled.paired)} points: {lift.sampled.verdict}."


def _describe_evidence(lifts: list[RungLift], split: str) -> Iterator[str]:
    """Yield the statistics of the largest rung, which is fixed in advance, and of each rung with a difference."""
    for lift in lifts:
        paired = lift.paired
        if lift is lifts[-1] or lift.verdict != NO_LIFT or (lift.sampled and lift.sampled.verdict != NO_LIFT):
            corrected = f", or {lift.adjusted_p:.2g} corrected for {len(lifts)} rungs" * (
                lift.adjusted_p > paired.p_value
            )
            seeds = (
                f" The seeds gave {', '.join(map(format_points, lift.by_seed))}."
                if len(lift.by_seed) > 1
                else " It rests on one training seed."
            )
            yield (
                f"{_describe_difference(lift, lifts)}: {format_count(paired.won, 'task')} won and {paired.lost} lost, "
                f"p = {paired.p_value:.2g}{corrected}.{seeds}{_describe_sampled_lift(lift)}"
            )
    if lifts:
        paired, detectable, seed_count = lifts[-1].paired, lifts[-1].detectable, len(lifts[-1].by_seed)
        subject = (
            f"The {split} set, {format_count(paired.tasks, 'task')} from {format_count(paired.clusters, 'program')},"
        )
        seeds = f" with {seed_count} seeds" if seed_count > 1 else ""
        if detectable is None:
            yield f"{subject} is too small to detect a lift of any size{seeds}."
        else:
            lift_points = math.ceil(100 * detectable)
            yield f"{subject} detects a lift of {lift_points} points or more{seeds}; a smaller one may be missed."


def _describe_memorization(results: Results, model: str) -> Iterator[str]:
    rates = {name: compute_curve(results, model, name, "memorize").get("1") for name in ("base", "sft", "sft_grpo")}
    if rates["sft"]:
        rate_text = ", ".join(f"{LABELS[name]} {rate.value:.0%}" for name, rate in rates.items() if rate)
        yield f"Memorize at rung 1, a smoke test of training and grading: {rate_text}."


def _describe_run_without_lifts(results: Results, model: str) -> str:
    if results.get_rung_sizes(model):
        return "No lift can be measured yet: no rung has both its SFT and its SFT + GRPO cell evaluated."
    reads = [item for result in results.find_cells(model, "base", None) for item in result.metrics.items()]
    rates = "; ".join(
        f"{read} {format_rate(metrics.headline)}, {metrics.truncated} truncated" for read, metrics in reads
    )
    return f"Greedy pass rate: {rates}." if reads else "The evaluation has not finished."
