"""A run continues with its recorded settings, whatever the defaults have become since."""

from collections.abc import Iterator, Mapping
from functools import reduce
from typing import Any

from jacrl.config.loader import merge_settings, validate_config
from jacrl.config.schema import FRESH, JAC_TUNED, RunConfig, Stage
from jacrl.runs.cell import Cell
from jacrl.runs.directory import Run

LENGTH_SETTINGS = {
    "sft": ("max_steps", "epochs", "min_steps"),
    "grpo": ("max_steps", "epochs", "min_steps", "max_epochs"),
}
_GRPO_SECTIONS = ("grpo", "reward", "callbacks", "dev")
# These select cells, or describe one invocation and its machine.
_NEVER_INHERITED = {
    *(
        "output_dir",
        "sft_run",
        "rung",
        "rungs",
        "conditions",
        "models",
        "seeds",
        "evaluate",
        "grpo.start",
        "grpo.unseen",
    ),
    *("accept_versions", "dry_run", "as_json", "grader.workers", "grader.unconfined"),
}


def inherit_settings(config: RunConfig, run: Run, stage: Stage | None) -> tuple[RunConfig, list[str]]:
    """Return ``config`` with the run's record under what the command gives, and the settings that this changed.

    A shipped config counts as defaults, unless the run was made with another one. The length of a single recipe
    (``stage``) is not inherited from other cells; the planner takes it from the cell's own record.
    """
    records = {cell: record for cell, record in run.read_records().items() if record.config}
    sources = sorted((cell for cell in records if cell.has_results()), key=Cell.get_record_time)
    if not sources:
        return config, []
    preset, given, _ = config.origin
    values = config.model_dump(mode="json", exclude_unset=True)
    if preset and any(records[cell].preset not in (None, preset) for cell in sources[-1:]):
        given = values
    excluded = _NEVER_INHERITED | {
        f"{section}.{name}" for section, names in LENGTH_SETTINGS.items() for name in names if stage
    }
    for section, names in LENGTH_SETTINGS.items():  # any of them replaces the recorded length
        if any(name in given.get(section, {}) for name in names):
            excluded |= {f"{section}.{name}" for name in names}
    recorded: dict[str, Any] = {}
    for name in RunConfig.model_fields:
        # Prefer a cell that used the section. If one failed with it, the defaults may be what corrects the failure.
        users = [cell for cell in records if _uses_section(cell, records[cell].evaluated_with, name)]
        if name == "callbacks" and stage:  # SFT and GRPO may have different ones
            users = [cell for cell in users if cell.stage == stage]
        candidates = [cell for cell in sources if cell in users] or (
            [] if (name == "callbacks" and stage) or any(records[cell].error for cell in users) else sources
        )
        if name in _GRPO_SECTIONS:  # the run that a sweep takes its SFT cells from has no say in these
            candidates = [cell for cell in candidates if cell.run_path == run.path]
        if candidates and name in (saved := records[candidates[-1]].config):
            recorded[name] = saved[name]
    recorded = _drop_settings(recorded, excluded)
    inherited = validate_config(reduce(merge_settings, (recorded, given), values))
    before, after = (dict(_flatten(each.model_dump(mode="json"))) for each in (config, inherited))
    changes = [f"{name}={value}" for name, value in after.items() if before.get(name) != value]
    origin = config.origin._replace(preset=preset or records[sources[-1]].preset or "", given=given)
    return inherited.with_origin(origin), changes


def gives_length(config: RunConfig, stage: Stage) -> bool:
    """Return whether the command, or a recipe after parsing it, sets how long ``stage`` trains."""
    given, parsed = config.origin.given.get(stage, {}), config.origin.parsed
    return any(
        name in given or (parsed is not None and parsed[stage][name] != getattr(config.get_stage(stage), name))
        for name in LENGTH_SETTINGS[stage]
    )


def _uses_section(cell: Cell, evaluated_with: Mapping[str, Any], name: str) -> bool:
    is_trained = cell.condition != "base"
    return {
        "sft": is_trained and cell.stage == "sft",
        "grpo": is_trained and cell.stage == "grpo",
        "reward": is_trained and cell.stage == "grpo",
        "lora": is_trained,
        "callbacks": is_trained,
        "eval": bool(evaluated_with),
        "model": cell.model == FRESH,
        "tuned_model": cell.model == JAC_TUNED,
    }.get(name, True)


def _drop_settings(values: Mapping[str, Any], names: set[str], prefix: str = "") -> dict[str, Any]:
    return {
        key: _drop_settings(value, names, f"{prefix}{key}.") if isinstance(value, Mapping) else value
        for key, value in values.items()
        if prefix + key not in names
    }


def _flatten(values: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in values.items():
        if isinstance(value, Mapping):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
