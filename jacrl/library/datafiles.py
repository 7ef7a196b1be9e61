"""The editable files under ``data/library/<language>/``: aliases, idioms and labelled queries."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from jacrl.errors import JacrlError
from jacrl.io.files import get_package_path, read_text
from jacrl.io.yaml import parse_yaml
from jacrl.library.leaf import Leaf


class _StrictModel(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class _VersionedFile(_StrictModel):
    format_version: Literal[1]


class _Aliases(_VersionedFile):
    aliases: dict[str, list[str]]


class Idiom(_StrictModel):
    """A multi-call pattern. With ``example`` and ``then`` in the hole of ``frame``, the output is ``prints``."""

    signature: str
    doc: str
    example: str
    frame: str
    then: str = ""
    prints: str


class Idioms(_VersionedFile):
    frames: dict[str, str]
    idioms: dict[str, Idiom]

    def build_leaves(self) -> list[Leaf]:
        return [
            Leaf(f"idiom.{name}", idiom.signature, idiom.doc, idiom.example.strip())
            for name, idiom in self.idioms.items()
        ]


class Queries(_VersionedFile):
    """``related`` maps queries to the names of their relevant leaves; ``unrelated`` queries have no relevant leaf."""

    related: dict[str, list[str]]
    unrelated: list[str]


def read_aliases(language: str, path: Path | None = None) -> dict[str, list[str]]:
    """Return the alias phrases by leaf name, from ``path`` or the shipped file."""
    return _read_file(path or _get_shipped_path(language, "aliases"), _Aliases).aliases


def read_idioms(language: str) -> Idioms:
    return _read_file(_get_shipped_path(language, "idioms"), Idioms)


def read_queries(language: str, split: str) -> Queries:
    """Return the queries of ``split``: ``dev`` calibrates the gate, and ``test`` only measures it."""
    return _read_file(_get_shipped_path(language, f"queries-{split}"), Queries)


def _get_shipped_path(language: str, name: str) -> Path:
    return get_package_path(f"data/library/{language}/{name}.yaml")


def _read_file[T: _VersionedFile](path: Path, schema: type[T]) -> T:
    try:
        return schema.model_validate(parse_yaml(read_text(path), str(path)))
    except ValidationError as error:
        first_error = error.errors()[0]
        location = ".".join(map(str, first_error["loc"])) or "the file"
        raise JacrlError(f"{path}: {location}: {first_error['msg']}; docs/library.md shows the format") from None
