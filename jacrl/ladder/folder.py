"""Open a run directory for reading."""

import os
from pathlib import Path

from jacrl.errors import JacrlError
from jacrl.runs.directory import Run


def open_run(path: str | os.PathLike[str]) -> Run:
    """Return the run in ``path``, or raise if there is none or its index is damaged."""
    run = Run(Path(path).expanduser())
    if not run.exists():
        raise JacrlError(f"{path}: not a run directory (it has no run.json); give the --output_dir of a recipe")
    run.cells()
    return run
