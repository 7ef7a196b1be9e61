"""All language-specific code. The grader accesses a track only through ``open_language``."""

import importlib

from jacrl.errors import JacrlError
from jacrl.languages.base import Language, Settings, splice_body

__all__ = ["Language", "Settings", "find_track", "open_language", "splice_body"]

# Per track: the suffix of its drivers, the marker of their hole, and the class.
_TRACKS = {
    "jac-hole": (".jac", "HOLE", "jacrl.languages.jac.holes.JacHoles"),
    "jac-file": (".jac", "FILE", "jacrl.languages.jac.whole_files.JacFiles"),
    "node": (".mjs", "HOLE", "jacrl.languages.node.Node"),
}
DRIVER_SUFFIXES = {suffix for suffix, _, _ in _TRACKS.values()}


def open_language(track: str, settings: Settings) -> Language:
    """Create a ``Language`` worker for the tasks of ``track``."""
    if track not in _TRACKS:
        raise JacrlError(f"unknown track {track!r}; the supported tracks are {', '.join(_TRACKS)}")
    module_name, _, class_name = _TRACKS[track][2].rpartition(".")
    language: Language = getattr(importlib.import_module(module_name), class_name)(settings)
    return language


def find_track(suffix: str, marker: str) -> str | None:
    """Return the track of a driver with the file ``suffix`` and the hole ``marker``, or ``None``."""
    return next((track for track, entry in _TRACKS.items() if entry[:2] == (suffix, marker)), None)
