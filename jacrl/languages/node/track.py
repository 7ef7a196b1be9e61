"""Run a module under its task's judge, with the installed Node, in the sandbox."""

import json
import re
import secrets
from dataclasses import replace
from pathlib import Path

from jacrl.languages.base import Extraction, Language, Run, Settings
from jacrl.languages.node import attempts, mutations
from jacrl.languages.node.extract import read_module
from jacrl.languages.node.toolchain import find_node
from jacrl.sandbox.forkserver import ForkServer
from jacrl.sandbox.policy import MIB, SandboxFault
from jacrl.sandbox.threads import require_spare_threads
from jacrl.tasks import Task

_NODE_FLAGS = ("--experimental-vm-modules", "--no-warnings", "--v8-pool-size=1")
_THREAD_COUNT = 12  # Node starts about ten threads


class Node(Language):
    """The body is a whole module. The rest of the driver is the judge, and only its output is compared."""

    def __init__(self, settings: Settings) -> None:
        require_spare_threads(_THREAD_COUNT)
        self._node = find_node()
        self._heap_mib = settings.limits.memory_bytes // MIB
        self._harness_files = {name: Path(__file__).with_name(name).read_text() for name in ("judge.mjs", "guest.mjs")}
        # Builds from conda and Debian load parts of Node from outside the executable.
        readable_paths = (
            self._node.executable,
            str(Path(self._node.executable).parents[1] / "lib"),
            "/usr/share/nodejs",
        )
        policy = settings.build_policy(readable_paths, {"OPENSSL_CONF": "/dev/null"})
        self._emulates_rename = policy.isolation == "landlock" and policy.landlock_abi == 1
        self._fork_server = ForkServer(policy)
        self._fork_server.start()

    def get_version(self) -> str:
        return f"node {self._node.version}"

    def read(self, task: Task, completion: str) -> Extraction:
        return read_module(task.instruction, completion)

    def run(self, task: Task, body: str) -> Run:
        secret = secrets.token_hex(16)
        job = {
            "secret": secret,
            "checks": "".join(task.around_hole),
            "heapMib": self._heap_mib,
            "emulateRename": self._emulates_rename,
        }
        files = {**dict(task.files), **self._harness_files, "solution.mjs": body, "job.json": json.dumps(job)}
        outcome = self._fork_server.run(
            files, argv=[self._node.executable, *_NODE_FLAGS, "judge.mjs"], spare_threads=_THREAD_COUNT
        )
        judge_events = dict(re.findall(rf'(?m)^{secret} (\w+) ("(?:[^"\\\n]|\\.)*+")$', outcome.stdout))
        if (
            "started" not in judge_events and "rejected" not in judge_events and not outcome.exceeded
        ):  # the module has not run
            raise SandboxFault(f"Node could not start: {outcome.stderr[-300:]}")
        outcome = replace(outcome, stdout=json.loads(judge_events.get("printed", '""')))
        if outcome.ok and "printed" not in judge_events:
            outcome = replace(outcome, exit_code=1, stderr=f"{outcome.stderr}Node ended before the judge had finished")
        if not outcome.ok and not outcome.exceeded and "ERR_WORKER_OUT_OF_MEMORY" in outcome.stderr:
            outcome = replace(outcome, exceeded="memory_bytes")  # V8's heap limit, set to memory_bytes, was hit first
        return Run("compiled" in judge_events, outcome)

    def abort(self) -> None:
        self._fork_server.abort()

    def close(self) -> None:
        self._fork_server.close()

    def build_answer_forms(self, task: Task) -> dict[str, str]:
        usage = '```js\nimport * as api from "./module.mjs";\nconsole.log(api);\n```'
        return {
            **super().build_answer_forms(task),
            "with prose": f"Here it is:\n\n{task.answer}\n\nUse it so:\n\n{usage}",
        }

    def build_shortcuts(self, task: Task) -> dict[str, list[str]]:
        return {
            **super().build_shortcuts(task),
            "constant": mutations.build_constant_modules(task.refbody),
            "replay": [mutations.build_replay_module(task.expected_stdout)],
        }

    def build_do_nothing_body(self, task: Task) -> str:
        return mutations.build_constant_modules(task.refbody)[0]

    def is_attempt(self, task: Task, body: str, stderr: str) -> bool:
        return attempts.is_attempt(body, task.refbody)

    def build_mutants(self, task: Task) -> list[str]:
        return mutations.build_mutants(task.refbody)
