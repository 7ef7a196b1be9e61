"""Small real tasks, a scripted model, and a loopback server that implements the chat completions protocol."""

import json
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from jacrl import Grade, Task, TaskSet
from jacrl.evaluation import Answer
from jacrl.evaluation.source import Completion

TEMPLATE = """\
def scale(n: int) -> int {
    __HOLE__
}

with entry {
    print(scale(1), scale(2));
}
"""
INVALID_BODY = "return n * ;"


def make_scaling_task(factor: int, split: str = "holdout", **changes) -> Task:
    task = Task(f"scale_{factor}", f"Multiply by {factor}", TEMPLATE, 1, f"return n * {factor};", split=split)
    return replace(task, **{"expected_stdout": f"{factor} {2 * factor}\n", "source": task.id, **changes})


TASKS = TaskSet([make_scaling_task(2, "train"), make_scaling_task(3, "train"), *map(make_scaling_task, (4, 5, 6, 7))])


def parse_factor(chat) -> int:
    return int(chat[1]["content"].split()[-1])


def answer_even_factors(chat, draw=0) -> str:
    """Return an answer that is correct for an even factor, and off by one for an odd factor."""
    return f"```jac\nreturn n * {parse_factor(chat) // 2 * 2};\n```"


def make_graded_answer(
    task_id: str, status: str = "passed", sample: int = 0, truncated: bool = False, **fields
) -> Answer:
    """Return an answer with a synthetic grade, without running the grader."""
    ran = status in ("passed", "wrong_output")
    defaults = {
        "reward": None if status == "grader_error" else 0.5,
        "runs": float(ran),
        "osim": float(status == "passed"),
    }
    text = fields.pop("completion", status)
    return Answer(
        task_id, sample, text, truncated, Grade(task_id, status, **defaults | fields), "dense_v2, rapidfuzz, j"
    )


@dataclass
class ScriptedSource:
    """A source that returns ``reply(chat, draw)``, and raises ``KeyboardInterrupt`` after ``interrupt_after`` chats."""

    reply: Callable = answer_even_factors
    identity: dict = field(default_factory=lambda: {"model": "scripted"})
    environment: dict = field(default_factory=dict)
    interrupt_after: int | None = None
    received_chats: list = field(default_factory=list)

    def describe_environment(self):
        return self.environment

    def complete(self, chats, sampling, skip=()):
        for index, chat in reversed(list(enumerate(chats))):
            if index not in skip:
                if len(self.received_chats) == self.interrupt_after:
                    raise KeyboardInterrupt
                self.received_chats.append(chat)
                yield index, [Completion(self.reply(chat, draw)) for draw in range(sampling.n)]


def reply(text, finish_reason="stop") -> tuple[int, dict, str]:
    return 200, {}, json.dumps({"choices": [{"message": {"content": text}, "finish_reason": finish_reason}]})


@contextmanager
def serve_chat(respond: Callable[[dict], tuple[int, dict, str] | None]) -> Iterator[tuple[str, list[dict]]]:
    """Serve on loopback, and yield the URL and the list of received requests.

    ``respond`` returns the status, headers and body, or ``None`` to close the connection without a response.
    """
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            requests.append(request | {"path": self.path, "key": self.headers["Authorization"]})
            if response := respond(request):
                status, headers, body = response
                self.send_response(status)
                for name, value in headers.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(body.encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1", requests
        finally:
            server.shutdown()
