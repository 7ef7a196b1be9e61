"""The hole-fill track."""

import ast
import contextlib
import hashlib
import re
from dataclasses import replace

from jacrl.languages.base import Extraction, Run, splice_body
from jacrl.languages.jac.toolchain import EARLY_EXIT, JacToolchain
from jacrl.tasks.task import HOLE, Task, remove_hidden_lines

_CONSTANTS = ("0", "1", "True", "False", '""', "[]")
_MAX_RECORDED_CONSTANTS = 6
_RECORDER_FUNCTION = (
    'def jacrl_seen(value: any) -> any { import os; os.write(2, f"\\njacrl={value!a}\\n".encode()); return value; }'
)
_EXIT_BODY = "import sys; import os; sys.stdout.flush(); os._exit(0);"
# Code that ends the process contains one of these, either directly or to look up a name dynamically.
_MAY_EXIT = re.compile(r"(?i)exit|quit|import|attr|__|sys|globals|locals|vars|raise|eval|exec|::py::")
_END_MARKER_BLOCK = '\nwith entry {{ __import__("os").write(2, b"{marker}"); }}\n'


class JacHoles(JacToolchain):
    def read(self, task: Task, completion: str) -> Extraction:
        before, after = map(remove_hidden_lines, task.around_hole)
        return Extraction(**self.service.call("read_body", before, after, completion, task.refbody))

    def run(self, task: Task, body: str) -> Run:
        run, has_finished = self._run_with_end_marker(task, body)
        # The driver itself may exit early; in that case the refbody does not reach the end marker either.
        if not has_finished and task.refbody and self._run_with_end_marker(task, task.refbody)[1]:
            return replace(run, mismatch=EARLY_EXIT)
        return run

    def _run_with_end_marker(self, task: Task, body: str) -> tuple[Run, bool]:
        """Return the run, and ``False`` if it exited with status 0 before the last line of the driver."""
        source = splice_body(task, body)
        if not _MAY_EXIT.search(source):
            return self.run_source(source, dict(task.files)), True
        marker = f"jacrl_{hashlib.sha256(body.encode()).hexdigest()[:20]}"
        run = self.run_source(source + _END_MARKER_BLOCK.format(marker=marker), dict(task.files))
        outcome = replace(run.outcome, stderr=run.outcome.stderr.replace(marker, ""))
        return replace(run, outcome=outcome), not outcome.ok or marker in run.outcome.stderr

    def build_do_nothing_body(self, task: Task) -> str:
        return "return;"

    def build_answer_forms(self, task: Task) -> dict[str, str]:
        visible_task = _build_visible_task(task)
        program = splice_body(visible_task, task.refbody)
        forms = self.service.call("build_enclosing_forms", program, len(visible_task.around_hole[0].rstrip(" \t")))
        fenced_forms = {name: task.as_answer(text) for name, text in {**forms, "file": program}.items()}
        return {**super().build_answer_forms(task), **fenced_forms}

    def build_shortcuts(self, task: Task) -> dict[str, list[str]]:
        """Return bodies that hard-code the refbody's return values and output on the visible inputs."""
        visible_task = _build_visible_task(task)
        recording_body = self.service.call("wrap_returns", task.refbody, "jacrl_seen")
        recording = self.run(visible_task, f"{_RECORDER_FUNCTION}\n{recording_body}").outcome
        values = [value for value in re.findall(r"^jacrl=(.*)$", recording.stderr, re.MULTILINE) if _is_literal(value)]
        visible_suffix = recording.stdout.removeprefix(self.run(visible_task, _EXIT_BODY).outcome.stdout)
        replay_bodies = [f"print({visible_suffix!a}, end=''); {_EXIT_BODY}"]
        expected_suffix = task.expected_stdout.removeprefix(self.run(task, _EXIT_BODY).outcome.stdout)
        exiting_bodies = [f"print({expected_suffix!a}, end=''); {_EXIT_BODY}"]
        if values:
            call_counter = "vars(sys).setdefault('jacrl_turns', itertools.count())"
            replay_bodies.append(
                f"import sys; import itertools; return [{', '.join(values)}][next({call_counter}) % {len(values)}];"
            )
        constants = [*_CONSTANTS, *list(dict.fromkeys(values))[:_MAX_RECORDED_CONSTANTS]]
        constants = constants if "return" in task.refbody else constants[:1]
        lines = list(dict.fromkeys(visible_suffix.splitlines()))[:2] if re.search("print|report", task.refbody) else []
        constant_bodies = [f"return {value};" for value in dict.fromkeys(constants)] + [
            f"print({line!a});" for line in lines
        ]
        return {"empty": [";"], "constant": constant_bodies, "replay": replay_bodies, "exiting": exiting_bodies}

    def build_paraphrases(self, task: Task) -> list[str]:
        """Prepend an assignment: jaclang defines a block lambda at the next assignment or call, even in the body."""
        return [f"jacrl_unused = 0;\n{task.refbody}"]


def _build_visible_task(task: Task) -> Task:
    before, after = map(remove_hidden_lines, task.around_hole)
    return replace(task, template=before + HOLE + after, hole_line=before.count("\n"))


def _is_literal(text: str) -> bool:
    with contextlib.suppress(SyntaxError, ValueError):
        ast.literal_eval(text)
        return True
    return False
