"""Read the ``@types/node`` declarations that match the installed Node."""

import json
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

from jacrl.errors import JacrlError
from jacrl.io.files import read_text
from jacrl.languages.node.toolchain import Installation

NPM_TIMEOUT_SECONDS = 120
_HINT = "pass a copy of @types/node with `jacrl library build node --types PATH`"


def read_declarations(node: Installation, types: Path | None) -> list[str]:
    """Return the text of each declaration file in ``types``, a directory or tarball. Without it, fetch from npm."""
    with tempfile.TemporaryDirectory(prefix="jacrl-types-") as temporary_directory:
        source = types or _fetch_tarball(node, Path(temporary_directory))
        directory = _extract_tarball(source, Path(temporary_directory, "unpacked")) if source.is_file() else source
        _check_version(directory, node, source)
        # Skip the copies for older compilers (ts5.6/) and the package's own dependencies.
        paths = [path for path in sorted(directory.rglob("*.d.ts")) if not _is_excluded(path.relative_to(directory))]
        return [read_text(path) for path in paths]


def _is_excluded(path: Path) -> bool:
    return any(part.startswith("ts") or part == "node_modules" for part in path.parent.parts)


def _fetch_tarball(node: Installation, temporary_directory: Path) -> Path:
    package_spec = f"@types/node@>={node.major}.0.0 <{node.major}.{node.minor + 1}.0"
    npm = shutil.which("npm")
    if npm is None:
        raise JacrlError(f"npm is not on the PATH, so @types/node cannot be fetched; {_HINT}")
    command = [npm, "pack", package_spec, "--ignore-scripts", "--loglevel=error", "--fetch-retries=1"]
    try:
        process = subprocess.run(
            command, cwd=temporary_directory, capture_output=True, text=True, timeout=NPM_TIMEOUT_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise JacrlError(f"npm did not fetch {package_spec} within {NPM_TIMEOUT_SECONDS} s; {_HINT}") from None
    if process.returncode:
        cause = process.stderr.strip().partition("\n")[0]
        raise JacrlError(f"npm could not fetch {package_spec} ({cause}); {_HINT}")
    return next(temporary_directory.glob("*.tgz"))


def _extract_tarball(tarball: Path, directory: Path) -> Path:
    try:
        with tarfile.open(tarball) as archive:
            archive.extractall(directory, filter="data")
    except (tarfile.TarError, EOFError):
        raise JacrlError(f"{tarball}: not a tarball from `npm pack`; pass one, or the package directory") from None
    return next(directory.glob("*"), directory)


def _check_version(directory: Path, node: Installation, source: Path) -> None:
    try:
        package = json.loads((directory / "package.json").read_bytes())
        name, version = package["name"], str(package["version"])
    except (OSError, ValueError, KeyError, TypeError):
        name = version = ""
    if name != "@types/node":
        raise JacrlError(f"{source}: not the @types/node package; pass a directory such as node_modules/@types/node")
    if version.partition(".")[0] != str(node.major):
        raise JacrlError(f"{source}: @types/node {version} is not for Node {node.version}; use version {node.major}.x")
