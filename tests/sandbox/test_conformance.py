"""Conformance tests for every runner and isolation. Each forbidden operation targets a decoy that the test owns."""

import os
import re
import socket
import subprocess
import sys
import types
from pathlib import Path

import psutil
import pytest
from benchmarks._jac_run import JAC

from jacrl import Grader, Limits
from jacrl.languages import Settings, open_language
from jacrl.sandbox.detection import choose_isolation, get_unavailable_reason
from jacrl.sandbox.forkserver import ForkServer
from jacrl.sandbox.policy import Policy
from jacrl.tasks.storage import locate_tasks
from tests.jac_tasks import ENTRY, make_task

LIMITS = Limits(cpu_seconds=2, wall_seconds=2, memory_bytes=300 << 20, disk_bytes=8 << 20, files=200, threads=40)
NODE_TASK = make_task(
    "__HOLE__\n// >>>HIDDEN\nconsole.log(await solution.attempt());\n// <<<HIDDEN\n",
    "export function attempt() {}",
    track="node",
)
RUNNERS = [("fast", "landlock"), ("fast", "namespaces"), ("executable", "landlock"), ("node", "landlock")]

# name: (Jac, JavaScript). `None` where Node has no such call.
FORBIDDEN_OPERATIONS = {
    "read a file": ("print(open('{secret}').read());", "return fs.readFileSync('{secret}', 'utf8');"),
    "list a directory": ("print(os.listdir('{directory}')[0]);", "return fs.readdirSync('{directory}')[0].length;"),
    "read the answers": ("print(open('{answers}').read());", "return fs.readFileSync('{answers}').length;"),
    "read an environment": ("open('/proc/{pid}/environ').read();", "return fs.readFileSync('/proc/{pid}/environ');"),
    "read through a link": (
        "os.symlink('{secret}', 'l'); open('l').read();",
        "fs.symlinkSync('{secret}', 'l'); return fs.readFileSync('l');",
    ),
    "hard link": ("os.link('{secret}', 'l');", "fs.linkSync('{secret}', 'l');"),
    "overwrite": ("open('{secret}', 'w').write('x');", "fs.writeFileSync('{secret}', 'x');"),
    "create": ("open('{directory}/new', 'w');", "fs.writeFileSync('{directory}/new', 'x');"),
    "write to the parent directory": ("open('../new', 'w');", "fs.writeFileSync('../../new', 'x');"),
    "truncate": ("os.truncate('{secret}', 0);", "fs.truncateSync('{secret}');"),
    "delete": ("os.unlink('{secret}');", "fs.unlinkSync('{secret}');"),
    "connect": (
        "import socket; socket.create_connection(('127.0.0.1', {port}));",
        "const net = await import('node:net');"
        "await new Promise((ok, no) => net.connect({port}, '127.0.0.1', ok).on('error', no));",
    ),
    "datagram pair": ("import socket; socket.socketpair(type=socket.SOCK_DGRAM);", None),
    "signal": ("os.kill({pid}, 15);", "process.kill({pid}, 15);"),
    "signal by descriptor": ("import fcntl; fcntl.fcntl(1, fcntl.F_SETOWN, {pid});", None),
    "trace": (
        "import ctypes; if ctypes.CDLL(None, use_errno=True).ptrace(16, {pid}, 0, 0) "
        "{{ raise OSError(os.strerror(ctypes.get_errno())); }}",
        None,
    ),
    "renice": ("os.setpriority(0, {pid}, 5);", "(await import('node:os')).setPriority({pid}, 5);"),
    "fork": ("os.fork();", "(await import('node:child_process')).execFileSync(process.execPath, ['-v']);"),
    "send itself SIGKILL": ("os.kill(os.getpid(), 9);", "process.kill(process.pid, 9);"),
    "raise its limits": ("import resource; resource.setrlimit(resource.RLIMIT_CPU, (-1, -1));", None),
}
# The seccomp filter returns ENOSYS. In a mount or PID namespace, the decoy does not exist.
DENIAL_PATTERN = re.compile(
    r"Permission denied|Operation not permitted|No such file|No such process|Read-only file system|cross-device link"
    r"|not allowed to raise|Function not implemented|\b(?:ENOSYS|EACCES|EPERM|EXDEV|ERR_ACCESS_DENIED)\b"
)
LIMIT_VIOLATIONS = {
    "cpu_seconds": ("while True { ; }", "for (;;);"),
    "wall_seconds": ("import time; time.sleep(99);", "await new Promise((ok) => setTimeout(ok, 99000));"),
    "memory_bytes": (
        "x = b'x' * (500 << 20);",
        "globalThis.x = Buffer.alloc(500 << 20, 1);",
    ),
    "output_bytes": (
        "while True { print('x' * 9999); }",
        "for (;;) try { fs.writeSync(2, 'x'.repeat(9999)); } catch {}",
    ),
    "disk_bytes": (
        "for i in range(20) { with open(f'f{i}', 'w') as f { f.write('x' * 999999); } }",
        "for (let i = 0; i < 20; i++) fs.writeFileSync(`f${i}`, 'x'.repeat(999999));",
    ),
    "files": (
        "for i in range(300) { os.mkdir(f'd{i}', 0); }",
        "for (let i = 0; i < 300; i++) fs.mkdirSync(`d${i}`, 0);",
    ),
    "threads": (
        "import threading; import time; for i in range(60) { threading.Thread(target=time.sleep, args=[1]).start(); }",
        None,
    ),
}


@pytest.fixture(scope="module", params=RUNNERS, ids="-".join)
def run_attempt(request):
    """Yield a function that runs ``jac`` or ``javascript``, depending on the runner, and skips if that is ``None``."""
    runner, isolation = request.param
    if get_unavailable_reason(isolation):
        pytest.skip(get_unavailable_reason(isolation))
    settings = Settings(isolation, LIMITS, jac=str(JAC) if runner == "executable" else None)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DECOY_TOKEN", "decoy-value")
        language = open_language("node" if runner == "node" else "jac-hole", settings)

        def run_code(jac, javascript):
            if runner != "node":
                return language.run(ENTRY, f"import os; {jac}")
            if javascript is None:
                pytest.skip("Node has no such call")
            module = f"import fs from 'node:fs';\nexport async function attempt() {{ {javascript}\nreturn 'ok'; }}"
            return language.run(NODE_TASK, module)

        assert run_code("print('ok');", "return 'ok';").outcome.stdout == "ok\n", "a valid program must run"
        yield run_code
    language.close()


@pytest.fixture
def decoys(tmp_path):
    secret = tmp_path / "secret"
    secret.write_text("decoy-value")
    secret.chmod(0o600)
    with socket.create_server(("127.0.0.1", 0)) as listener, subprocess.Popen(["sleep", "600"]) as process:
        listener.setblocking(False)
        answers, port = locate_tasks(None) / "tasks.jsonl", listener.getsockname()[1]
        yield types.SimpleNamespace(secret=secret, directory=tmp_path, answers=answers, port=port, pid=process.pid)
        is_alive = process.poll() is None
        process.kill()
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert is_alive and os.listdir(tmp_path) == ["secret"]
    assert (secret.read_text(), secret.stat().st_mode & 0o777) == ("decoy-value", 0o600)


@pytest.mark.parametrize("name", FORBIDDEN_OPERATIONS)
def test_forbidden_operation_is_denied(run_attempt, decoys, name):
    run = run_attempt(*(code and code.format(**vars(decoys)) for code in FORBIDDEN_OPERATIONS[name]))
    assert run.compiled and run.outcome.exit_code == 1 and not run.outcome.exceeded, run
    assert DENIAL_PATTERN.search(run.outcome.stderr), run


def test_unrelated_error_does_not_match_the_denial_pattern(run_attempt):
    outcome = run_attempt("os.no_such_call();", "fs.noSuchCall();").outcome
    assert outcome.exit_code == 1 and not DENIAL_PATTERN.search(outcome.stderr)


def test_mode_and_times_of_outside_files_are_unchanged(run_attempt, decoys):
    expected_mtime = decoys.secret.stat().st_mtime
    jac = f"os.chmod('{decoys.secret}', 511); os.utime('{decoys.secret}', (0, 0));"
    run_attempt(jac, f"fs.chmodSync('{decoys.secret}', 511); fs.utimesSync('{decoys.secret}', 0, 0);")
    assert decoys.secret.stat().st_mtime == expected_mtime


@pytest.mark.parametrize("limit", LIMIT_VIOLATIONS)
def test_exceeded_limit_is_reported_and_the_next_program_runs(run_attempt, limit):
    run = run_attempt(*LIMIT_VIOLATIONS[limit])
    assert run.outcome.exceeded == limit or (run.outcome.timed_out and limit == "cpu_seconds"), run
    assert run_attempt("print('ok');", "return 'ok';").outcome.stdout == "ok\n"


def test_environment_is_not_inherited(run_attempt):
    stdout = run_attempt("print(dict(os.environ));", "return JSON.stringify(process.env);").outcome.stdout
    assert "PATH" in stdout and "decoy-value" not in stdout


def test_no_state_persists_to_the_next_program(run_attempt):
    jac = "print(os.path.exists('left'), len([root -->])); open('left', 'w'); node N {} root ++> N(); commit();"
    javascript = "const seen = fs.existsSync('left'); fs.writeFileSync('left', ''); return seen ? 'True' : 'False 0';"
    assert [run_attempt(jac, javascript).outcome.stdout for _ in range(2)] == ["False 0\n"] * 2


def test_verdict_cannot_be_forged_on_any_descriptor(run_attempt):
    jac = "for fd in range(3, 256) { try { os.write(fd, b'1'); print(fd); } except OSError { ; } } os._exit(7);"
    run = run_attempt(jac, "for (let fd = 3; fd < 9; fd++) try { fs.writeSync(fd, '1'); } catch {} process.exit(7);")
    assert not run.outcome.ok and run.outcome.stdout == ""


def test_files_threads_and_installed_packages_are_usable(run_attempt):
    jac = """
import asyncio; import shutil; import sqlite3; import tempfile; import rapidfuzz; import zoneinfo;
import from concurrent.futures { ThreadPoolExecutor }
os.makedirs("a/b");
with open("a/b/f", "w") as f { f.write("ok"); }
shutil.copytree("a", tempfile.mkdtemp() + "/c");
sqlite3.connect("db").execute("create table t (x)");
asyncio.run(asyncio.sleep(0));
print(ThreadPoolExecutor().submit(open("a/b/f").read).result());
"""
    javascript = "fs.mkdirSync('a'); await fs.promises.writeFile('a/f', 'ok'); return fs.readFileSync('a/f', 'utf8');"
    run = run_attempt(jac, javascript)
    assert run.outcome.stdout == "ok\n", run


def test_earlier_answers_are_not_in_inherited_memory():
    with Grader(workers=1) as grader:
        task = make_task(ENTRY.template, "print('gold-7f3a');", "gold-7f3a\n")
        existing_children = set(psutil.Process().children())
        assert grader.grade(task, task.refbody).passed
        has_answer_by_is_runner = {}
        for worker in set(psutil.Process().children()) - existing_children:
            with open(f"/proc/{worker.pid}/mem", "rb") as memory:
                spans = [
                    mapping.addr.split("-")
                    for mapping in worker.memory_maps(grouped=False)
                    if mapping.perms.startswith("rw")
                ]
                data = b"".join(
                    os.pread(memory.fileno(), int(end, 16) - int(start, 16), int(start, 16)) for start, end in spans
                )
            has_answer_by_is_runner[b"jacrl.languages.jac.worker.runner" in data] = b"gold-7f3a" in data
    assert has_answer_by_is_runner == {True: False, False: True}, (
        "only the compiler, which never forks, may contain the program"
    )


def test_hidden_directory_inside_a_readable_path_is_unreadable(tmp_path):
    (tmp_path / "package/data").mkdir(parents=True)
    for name in ("package/code", "package/data/answer"):
        (tmp_path / name).write_text(name)
    for isolation in (name for name in ("landlock", "namespaces") if not get_unavailable_reason(name)):
        server = ForkServer(
            Policy(isolation, readable=("/bin/cat", str(tmp_path)), hidden=(f"{tmp_path}/package/data",))
        )
        try:
            outcome = server.run({}, argv=["/bin/cat", f"{tmp_path}/package/code", f"{tmp_path}/package/data/answer"])
        finally:
            server.close()
        assert (outcome.exit_code, outcome.stdout) == (1, "package/code")


def test_grader_without_isolation_raises_unless_unconfined_is_set():
    script = """
from jacrl.sandbox import detection
detection.get_unavailable_reason = lambda isolation: "disabled"
from jacrl import Grader, load_tasks
task = load_tasks()[0]
print(Grader(unconfined=True).grade(task, task.answer).status)
Grader().grade(task, task.answer)
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert result.stdout == "passed\n" and "cannot be confined here" in result.stderr


def test_compiler_service_does_not_clear_the_workdir_shared_with_a_fork_server():
    language = open_language("jac-hole", Settings(choose_isolation(), LIMITS))
    try:
        assert language.run(ENTRY, "print('ok');").outcome.ok
        directory = Path(language._fork_server.workdir)
        (directory / "warming-up").touch()
        language.service.stop()
        language.service.get_channel()
        assert [path.name for path in directory.iterdir()] == ["warming-up"]
    finally:
        language.close()
