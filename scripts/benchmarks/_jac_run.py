"""Plain `jac run` without jacrl: the baseline for speed and the oracle for results."""

import os
import subprocess
import sysconfig
import tempfile
from pathlib import Path

JAC = Path(sysconfig.get_path("scripts"), "jac")


def run_jac(source: str) -> tuple[bool, str]:
    """Run ``source`` in a temporary directory and return (success, stdout). Unconfined: for trusted programs only."""
    with tempfile.TemporaryDirectory() as directory:
        Path(directory, "program.jac").write_text(source, encoding="utf-8")
        environment = {**os.environ, "PYTHONHASHSEED": "0"}
        try:
            process = subprocess.run(
                [JAC, "run", "program.jac"],
                cwd=directory,
                env=environment,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=10,
            )
        except subprocess.TimeoutExpired:
            return False, ""
    return process.returncode == 0, process.stdout.decode(errors="replace")
