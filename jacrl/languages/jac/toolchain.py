"""Run a Jac source text as ``jac run`` would: on the fast path, or with a ``jac`` executable."""

import functools
import importlib.util
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from dataclasses import replace
from importlib import metadata
from pathlib import Path

from rapidfuzz.distance import Indel

from jacrl.errors import JacrlError
from jacrl.io.files import get_cache_directory
from jacrl.languages.base import Language, Run, Settings
from jacrl.languages.jac.attempts import get_reachable_code, uses_task_names
from jacrl.languages.jac.outline import Outline
from jacrl.languages.jac.project import PROGRAM_FILE, find_dependencies, read_support_files
from jacrl.languages.jac.warmup import WARMUP_PROGRAM
from jacrl.sandbox.detection import get_python_paths
from jacrl.sandbox.forkserver import ForkServer
from jacrl.sandbox.policy import Outcome, SandboxFault
from jacrl.sandbox.service import Service
from jacrl.tasks import Task

JACLANG_VERSION = "0.16.7"
EARLY_EXIT = "the program exited before its end"
_NEAR_COPY = 0.6  # the similarity from which a body attempts a task whose refbody uses no declared name

# A program with one of these may print while the interpreter shuts down, which the fast runner skips.
_NEEDS_SHUTDOWN = re.compile(r"__del__|\b(?:yield|weakref)\b|\b(?:fd)?open\s*\(|TextIOWrapper")
_DOCSTRING = re.compile(r'(?:\s|#\*.*?\*#|#[^\n]*)*+(?:""".*?"""|\'\'\'.*?\'\'\'|"[^"\n]*"|\'[^\'\n]*\')|', re.DOTALL)
_OUT_OF_MEMORY = re.compile(r"^(?:.*Error: )?MemoryError$", re.MULTILINE)
_COMPILE_PROBE = ' with entry { raise SystemError("jacrl" + "-compiled"); } '


class JacToolchain(Language):
    """The workers that both Jac tracks use."""

    def __init__(self, settings: Settings) -> None:
        self._executable, self._version = (
            _resolve_executable(settings.jac) if settings.jac else ("", _get_builtin_version())
        )
        # Use a separate jaclang cache: the user's may contain compiled copies of their drivers.
        environment = {"PYTHONHASHSEED": str(settings.hash_seed), "XDG_CACHE_HOME": str(_get_jac_cache_directory())}
        policy = settings.build_policy((*get_python_paths(), str(_get_jac_cache_directory())), environment)
        if self._executable:
            readable_paths = (*policy.readable, *_list_installation_paths(self._executable))
            self._fork_server = ForkServer(settings.build_policy(readable_paths, environment))
        else:
            self._fork_server = ForkServer(policy, "jacrl.languages.jac.worker.runner")
        self._source_fork_server = ForkServer(policy, "jacrl.languages.jac.worker.source_runner")  # starts on first use
        self.service = Service("jacrl.languages.jac.worker.service", policy, self._fork_server.workdir)
        self._fork_server.start()

    def get_version(self) -> str:
        return self._version

    def abort(self) -> None:
        for worker in (self.service, self._fork_server, self._source_fork_server):
            worker.abort()

    def close(self) -> None:
        self.service.stop()
        self._fork_server.close()
        self._source_fork_server.close()

    def build_outline(self, source: str) -> Outline:
        return Outline.from_worker(self.service.call("build_outline", source))

    def build_mutants(self, task: Task) -> list[str]:
        return list(self.service.call("build_mutants", task.refbody))

    def is_attempt(self, task: Task, body: str, stderr: str) -> bool:
        code, reference = self.extract_statements(body), self.extract_statements(task.refbody)
        uses_names = uses_task_names(code, reference, self.get_declarations(task))
        is_similar = Indel.normalized_similarity("".join(code.split()), "".join(reference.split())) >= _NEAR_COPY
        return EARLY_EXIT not in stderr and (is_similar if uses_names is None else uses_names)

    def extract_statements(self, body: str) -> str:
        """Return the statements of ``body`` that can run."""
        return get_reachable_code(body)

    def get_declarations(self, task: Task) -> str:
        """Return the code that declares the names which an answer to ``task`` uses."""
        return task.visible_template

    def read_support_files(self, driver: Path, root: Path) -> dict[Path, tuple[str, str]]:
        return read_support_files(driver, find_dependencies(self.build_outline, driver, root), root)

    def run_source(self, source: str, files: Mapping[str, str] | None = None) -> Run:
        """Run ``source`` with an empty graph, in a directory that contains only it and ``files``."""
        files = files or {}
        if not self._executable and not files and source and (compilation := self._compile_source(source)):
            bytecode, errors = compilation
            if not bytecode:
                return Run(False, Outcome(1, stderr=errors.replace(self._fork_server.workdir + "/", "")))
            return Run(True, self._execute_source(source, files, None if _NEEDS_SHUTDOWN.search(source) else bytecode))
        outcome = self._execute_source(source, files)
        return Run(outcome.ok or self._can_compile(source, files), outcome)

    def _compile_source(self, source: str) -> tuple[bytes | None, str] | None:
        try:
            compilation = self.service.call("compile_plain", source, f"{self._fork_server.workdir}/{PROGRAM_FILE}")
        except SandboxFault:  # if the source crashed the compiler, compiling it in a fork reproduces the crash
            return None
        return (compilation[0], compilation[1]) if compilation else None

    def _execute_source(self, source: str, files: Mapping[str, str], bytecode: bytes | None = None) -> Outcome:
        files = {**files, PROGRAM_FILE: source}
        if self._executable:
            return self._fork_server.run(files, argv=[self._executable, "run", PROGRAM_FILE])
        if bytecode:
            outcome = self._fork_server.run(files, name=PROGRAM_FILE, bytecode=bytecode)
        else:
            outcome = self._source_fork_server.run(files, name=PROGRAM_FILE)
        is_out_of_memory = outcome.exit_code and not outcome.exceeded and _OUT_OF_MEMORY.search(outcome.stderr)
        return replace(outcome, exceeded="memory_bytes") if is_out_of_memory else outcome

    def _can_compile(self, source: str, files: Mapping[str, str]) -> bool:
        """Return whether ``source`` compiles, without running it: a program could imitate a compile error.

        A ``raise`` is inserted before the first statement. ``jac run`` then prints the compile errors if there are
        any, and otherwise the exception.
        """
        position = docstring.end() if (docstring := _DOCSTRING.match(source)) else 0
        return (
            "jacrl-compiled"
            in self._execute_source(source[:position] + _COMPILE_PROBE + source[position:], files).stderr
        )


def _get_jac_cache_directory() -> Path:
    return get_cache_directory() / f"jaclang-{sys.implementation.cache_tag}"


@functools.cache
def _get_builtin_version() -> str:
    package = importlib.util.find_spec("jaclang")
    installed_version = metadata.version("jaclang") if package else "none"
    if not package or installed_version != JACLANG_VERSION:
        raise JacrlError(
            f"the grader needs jaclang {JACLANG_VERSION}, and {installed_version} is installed; install that version"
        )
    # Without precompiled modules, jaclang compiles them on demand, which counts against the program's time limit.
    if not Path(str(package.origin)).with_name("_precompiled").joinpath(sys.implementation.cache_tag).is_dir():
        raise JacrlError(
            f"jaclang {installed_version} has no build for Python {sys.version.split()[0]}; use Python 3.14"
        )
    return f"jaclang {installed_version}"


@functools.cache
def _resolve_executable(jac: str) -> tuple[str, str]:
    """Return the path and version of the executable ``jac``, after an unconfined warm-up run that fills its cache."""
    if not (path := shutil.which(os.path.expanduser(jac))):
        raise JacrlError(f"{jac}: no such executable; give the path of a `jac` program")
    path = os.path.abspath(path)
    with tempfile.TemporaryDirectory(prefix="jacrl-") as directory:
        Path(directory, PROGRAM_FILE).write_text(WARMUP_PROGRAM)
        environment = {**os.environ, "XDG_CACHE_HOME": str(_get_jac_cache_directory()), "NO_COLOR": "1"}
        for arguments in (["run", PROGRAM_FILE], ["--version"]):
            process = subprocess.run([path, *arguments], cwd=directory, env=environment, capture_output=True, text=True)
    if not (version := re.search(r"\d+\.\d+\.\d+\S*", process.stdout)):
        raise JacrlError(f"{jac}: `--version` printed no version, so this is not a Jac toolchain")
    return path, f"jaclang {version[0]}"


def _list_installation_paths(executable: str) -> tuple[str, ...]:
    """Return the paths that ``executable`` must read: itself, and for a script its interpreter and libraries."""
    paths = [executable, "/bin", "/usr/bin"]
    with open(executable, "rb") as file:
        first_line = file.readline(4096)
    if first_line.startswith(b"#!"):
        interpreter = Path(os.fsdecode(first_line[2:].split()[0]))
        for program in (interpreter, interpreter.resolve()):
            paths += [str(program), str(program.parent.parent / "lib"), str(program.parent.parent / "pyvenv.cfg")]
    # A wrapper script may exec the `jac` script of this environment.
    return (*paths, str(Path(sys.executable).with_name("jac")))
