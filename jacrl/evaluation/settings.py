"""Compare saved settings with requested ones, so that results of different settings are never mixed."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path

from jacrl.errors import JacrlError


def require_same_settings(saved: Mapping[str, object], requested: Mapping[str, object], directory: Path) -> None:
    """Raise unless ``requested`` equals ``saved``, which was read from JSON. The error names each key that differs."""
    differences = list(_describe_differences(saved, json.loads(json.dumps(requested)), ""))
    if differences:
        raise JacrlError(
            f"{directory} contains results made with other settings: {'; '.join(differences)}. "
            "Use the earlier settings, or another output directory"
        )


def _describe_differences(saved: object, requested: object, name: str) -> Iterator[str]:
    if isinstance(saved, Mapping) and isinstance(requested, Mapping):
        for key in {**saved, **requested}:
            yield from _describe_differences(saved.get(key), requested.get(key), f"{name}.{key}" if name else key)
    elif saved != requested:
        yield f"{name} was {saved!r}, now {requested!r}"
