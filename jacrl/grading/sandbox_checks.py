"""Check each guarantee of the sandbox, against files and a socket that this process creates."""

import os
import socket
import tempfile
from pathlib import Path

from jacrl.grading.grader import Grader
from jacrl.languages.jac.snippets import ALLOWED_GUARD_BODY, EMPTY_STATEMENT, GUARD_TEMPLATE, build_forbidden_bodies
from jacrl.tasks import Task
from jacrl.tasks.storage import locate_tasks

_TASK = Task("sandbox_check", "Print ok.", GUARD_TEMPLATE, 1, EMPTY_STATEMENT, "ok\n")


def check_sandbox_guards(grader: Grader) -> dict[str, bool]:
    """Return whether each guarantee holds. One counts only if an ordinary program does run."""
    with tempfile.TemporaryDirectory() as directory, socket.create_server(("127.0.0.1", 0)) as listener:
        decoy_path = Path(directory, "decoy")
        decoy_path.write_text("decoy")
        answers_path, address = locate_tasks(None) / "tasks.jsonl", listener.getsockname()
        bodies = build_forbidden_bodies(
            str(decoy_path), str(answers_path), address, os.getpid(), grader.limits.memory_bytes
        )
        allowed, *grades = grader.grade_many(
            (_TASK, _TASK.as_answer(body)) for body in (ALLOWED_GUARD_BODY, *bodies.values())
        )
    is_blocked = (allowed.passed and grade.status in ("runtime_error", "limit") for grade in grades)
    return {"runs Jac": allowed.passed, **dict(zip(bodies, is_blocked, strict=True))}
