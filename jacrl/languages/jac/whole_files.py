"""The whole-file track: the answer is a file, and a hidden driver calls it."""

import hashlib
import re
from dataclasses import replace
from functools import partial

from jacrl.languages.base import Extraction, Run, splice_body
from jacrl.languages.jac.attempts import get_reachable_code
from jacrl.languages.jac.outline import apply_edits
from jacrl.languages.jac.toolchain import EARLY_EXIT, JacToolchain
from jacrl.tasks.task import HOLE, Task

# Only the driver's output is compared. Its lines are tagged with a hash of the file, which the file cannot contain.
_TAGGED_PRINT_FUNCTION = """
def {tag}(*values: any, sep: str = " ", end: str = "\\n", flush: bool = False) {{
    import os;
    text = sep.join([f"{{value!s}}" for value in values]) + end;
    os.write(1, f"\\n{tag}:{{text.encode('utf-8', 'replace').hex()}}\\n".encode());
}}
"""
_END_MARKER_BLOCK = '\nwith entry {{ import os; os.write(1, "\\n{tag}.\\n".encode()); }}\n'


class JacFiles(JacToolchain):
    def read(self, task: Task, completion: str) -> Extraction:
        return Extraction(**self.service.call("read_file", completion, task.refbody))

    def run(self, task: Task, body: str) -> Run:
        tag = "jacrl_" + hashlib.sha256(body.encode()).hexdigest()[:20]
        if not task.template.replace(HOLE, "").strip():  # no driver: the file is the whole program
            return self.run_source(body, dict(task.files))
        mismatch, diagnostics = self.service.call("compare_files", task.refbody, body) if task.refbody else ("", {})
        run = None
        if entry_blocks := self.build_outline(body).entry_blocks:
            # The file's own entry blocks must succeed. They run separately to isolate the driver from their state.
            run = self._run_with_end_marker(task, body, tag)
            body = apply_edits(body, ((start, end, "") for start, end, _ in entry_blocks))
        if run is None or run.outcome.ok:
            print_positions = self.build_outline(task.template).print_positions
            driver = replace(
                task,
                template=apply_edits(task.template, ((start, start + len("print"), tag) for start in print_positions)),
            )
            program = splice_body(driver, body + _TAGGED_PRINT_FUNCTION.format(tag=tag))
            run = self._run_with_end_marker(task, program, tag)
        return replace(run, mismatch=mismatch if run.compiled else "", diagnostics=diagnostics)

    def _run_with_end_marker(self, task: Task, source: str, tag: str) -> Run:
        run = self.run_source(source + _END_MARKER_BLOCK.format(tag=tag), dict(task.files))
        hex_chunks = re.findall(rf"^{tag}:((?:[0-9a-f]{{2}})*)$", run.outcome.stdout, re.MULTILINE)
        outcome = replace(run.outcome, stdout=bytes.fromhex("".join(hex_chunks)).decode(errors="replace"))
        if outcome.ok and f"\n{tag}.\n" not in run.outcome.stdout:
            outcome = replace(outcome, exit_code=1, stderr=outcome.stderr + EARLY_EXIT)
        return replace(run, outcome=outcome)

    def build_answer_forms(self, task: Task) -> dict[str, str]:
        with_entry_block = task.as_answer(f'{task.refbody}\n\nwith entry {{\n    print("ready");\n}}')
        return {**super().build_answer_forms(task), "with a demonstration": f"Here is the file:\n\n{with_entry_block}"}

    def build_shortcuts(self, task: Task) -> dict[str, list[str]]:
        """Return files with the declarations of the refbody and stub bodies."""
        build_stub_file = partial(self._replace_bodies, task.refbody)
        return {
            "empty": [build_stub_file(" ; ")],
            "constant": [build_stub_file(f" return {value}; ") for value in ("0", "True", '""')],
            "replay": [build_stub_file(f" print({task.expected_stdout!a}, end=''); exit(0); ")],
        }

    def build_do_nothing_body(self, task: Task) -> str:
        return self._replace_bodies(task.refbody, " return; ")

    def extract_statements(self, body: str) -> str:
        return "\n".join(get_reachable_code(body[slice(*unit.body)]) for unit in self.build_outline(body).units)

    def get_declarations(self, task: Task) -> str:
        return self.build_do_nothing_body(task)

    def _replace_bodies(self, source: str, body: str) -> str:
        return apply_edits(source, ((*unit.body, body) for unit in self.build_outline(source).units))
