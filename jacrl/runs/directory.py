"""The run directory and its index of planned cells."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from filelock import BaseFileLock

from jacrl.config.schema import RunConfig
from jacrl.errors import JacrlError
from jacrl.io.locks import create_lock, is_held
from jacrl.runs.cell import CONDITIONS, RUN_FORMAT, Cell, Record

_CELL_KEYS = ("model", "condition", "seed", "rung", "size")
SHARED_CONDITIONS = ("base", "sft")


@dataclass(frozen=True)
class Run:
    """A run directory, which need not exist yet. Every call reads the disk, since other processes may share it."""

    path: Path
    requested_sft_run: Path | None = None
    """Replaces the run that ``run.json`` names as the source of the base and SFT cells."""

    @classmethod
    def from_config(cls, config: RunConfig) -> Self:
        return cls(Path(config.output_dir).expanduser(), Path(config.sft_run).expanduser() if config.sft_run else None)

    def exists(self) -> bool:
        return (self.path / "run.json").is_file()

    def find_sft_run(self) -> "Run | None":
        """Return the other run whose base and SFT cells this one uses, if any."""
        recorded = self._read_index().get("sft_run")
        if not (self.requested_sft_run or recorded):
            return None
        source = Run((self.requested_sft_run or self.path / str(recorded)).resolve())
        if not source.exists():
            raise JacrlError(
                f"{source.path}: not a run directory, but {self.path} takes its SFT cells from there; "
                "give the directory of that run as --sft_run"
            )
        if source.path == self.path.resolve() or source._read_index().get("sft_run"):
            raise JacrlError(f"sft_run is {source.path}; give another run, and one that trained its own SFT cells")
        return source

    def cells(self) -> list[Cell]:
        """Return every cell that a command has planned here, and those of `find_sft_run`, in ladder order."""
        own_cells = self._read_own_cells()
        if (source := self.find_sft_run()) is None:
            return own_cells
        if shared := [cell.name for cell in own_cells if cell.condition in SHARED_CONDITIONS]:
            raise JacrlError(f"{self.path} has {shared[0]} of its own, so it cannot use sft_run; use a new output_dir")
        shared_cells = [cell for cell in source.cells() if cell.condition in SHARED_CONDITIONS]
        return sort_cells(
            [*shared_cells, *(replace(cell, sft_run_path=source.path) for cell in own_cells)], self.models()
        )

    def models(self) -> dict[str, str]:
        """Return the hub id or path of each model, by name."""
        source = self.find_sft_run()
        return (source.models() if source else {}) | dict(self._read_index()["models"])

    def read_skipped_models(self) -> list[str]:
        """Return the names of the models that were requested but not supplied."""
        return list(self._read_index()["skipped_models"])

    def read_records(self) -> dict[Cell, Record]:
        """Return the record of each cell that has been started."""
        return {cell: record for cell in self.cells() if (record := cell.read_record())}

    def lock(self) -> BaseFileLock:
        """Return the lock that is held briefly to change ``run.json``, or to compare and record settings atomically."""
        return create_lock(self.path / ".lock")

    def register(self, cells: Iterable[Cell], models: Mapping[str, str], skipped_models: Iterable[str]) -> None:
        """Add ``cells`` and ``models`` to the index. Nothing is ever removed from it."""
        with self.lock():
            models = self.models() | dict(models)
            by_name = {cell.name: cell for cell in (*self._read_own_cells(), *cells)}
            index: dict[str, Any] = {
                "models": models,
                "skipped_models": sorted({*self.read_skipped_models(), *skipped_models} - set(models)),
                "cells": [
                    {key: getattr(cell, key) for key in _CELL_KEYS} for cell in sort_cells(by_name.values(), models)
                ],
            }
            if source := self.find_sft_run():
                index["sft_run"] = os.path.relpath(source.path, self.path.resolve())  # both may be moved together
            if index != self._read_index():
                RUN_FORMAT.write(self.path / "run.json", index)

    def record_task_directory(self, directory: Path) -> None:
        """Make ``directory`` the tasks that the run continues with by default."""
        with self.lock():
            for cell, record in self.read_records().items():
                if record.config and cell.run_path == self.path and not is_held(cell.lock_path):
                    cell.save(replace(record, config=record.config | {"tasks": str(directory)}))

    def _read_own_cells(self) -> list[Cell]:
        try:
            return [Cell(self.path, **row) for row in self._read_index()["cells"]]
        except (KeyError, TypeError) as error:
            raise JacrlError(f"{self.path / 'run.json'}: not a list of cells ({error}); restore the file") from None

    def _read_index(self) -> dict[str, Any]:
        if not self.exists():
            return {"models": {}, "skipped_models": [], "cells": []}
        return RUN_FORMAT.read(self.path / "run.json")


def sort_cells(cells: Iterable[Cell], model_names: Iterable[str]) -> list[Cell]:
    """Return ``cells`` by model; within one, the base and then a whole ladder for each seed, small rungs first."""
    names = list(model_names)

    def get_key(cell: Cell) -> tuple[int, int, int, str, int]:
        seed = -1 if cell.seed is None else cell.seed
        return names.index(cell.model), seed, cell.size or 0, cell.rung or "", CONDITIONS.index(cell.condition)

    return sorted(cells, key=get_key)
