"""Grade a JSON Lines stream of any length."""

import json
from collections.abc import Iterator
from concurrent.futures import Future
from typing import Any, BinaryIO

from jacrl.errors import JacrlError
from jacrl.grading.grade import Grade
from jacrl.grading.grader import Grader, iterate_results
from jacrl.tasks import TaskSet
from jacrl.tasks.prompt import get_completion_text

MAX_LINE_BYTES = 16 << 20


def grade_lines(grader: Grader, tasks: TaskSet, file: BinaryIO) -> Iterator[dict[str, Any]]:
    """Yield a row for each non-blank line of ``file``, in order: ``line`` with the grade, or with ``error``."""
    pending_lines: dict[int, tuple[int, str]] = {}

    def submit_lines() -> Iterator[Future[Grade | None]]:
        for index, (line_number, line) in enumerate(_read_lines(file)):
            future: Future[Any] = Future()
            try:
                task_id, completion = _parse_line(line)
                task = tasks[task_id]
            except JacrlError as error:
                pending_lines[index] = (line_number, str(error))
                future.set_result(None)
            else:
                pending_lines[index] = (line_number, "")
                future = grader.submit(task, completion)
            yield future

    for index, grade in enumerate(iterate_results(submit_lines())):
        line_number, error = pending_lines.pop(index)
        yield {"line": line_number, **(grade.to_dict() if grade else {"error": error})}


def _read_lines(file: BinaryIO) -> Iterator[tuple[int, bytes]]:
    for line_number, line in enumerate(iter(lambda: file.readline(MAX_LINE_BYTES + 1), b""), 1):
        chunk = line
        while chunk and not chunk.endswith(b"\n"):
            chunk = file.readline(MAX_LINE_BYTES)
        if line.removeprefix(b"\xef\xbb\xbf").strip():
            yield line_number, line


def _parse_line(line: bytes) -> tuple[str, str]:
    if len(line) > MAX_LINE_BYTES:
        raise JacrlError(f"the line exceeds the limit of {MAX_LINE_BYTES} bytes")
    try:
        row = json.loads(line.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise JacrlError(f"not valid UTF-8 JSON: {error}") from None
    if not isinstance(row, dict) or not isinstance(row.get("task_id"), str) or "completion" not in row:
        raise JacrlError('expected an object like {"task_id": "...", "completion": "..."}')
    return row["task_id"], get_completion_text(row["completion"])
