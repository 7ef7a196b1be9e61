"""The progress display."""

import io
import sys

import pytest

from jacrl.training.progress import ProgressDisplay

ROW = {"step": 12, "loss": 0.0, "reward": 0.5, "pass_rate": 0.25}
EXPECTED_TEXT = "step 12/20  reward 0.500  pass rate 25%  100 tokens/s  0:00:40 left"


@pytest.mark.parametrize("is_terminal", [False, True])
def test_rates_count_from_the_resumed_step_and_a_terminal_gets_a_bar(monkeypatch, is_terminal):
    stream = io.StringIO()
    stream.isatty = lambda: is_terminal
    monkeypatch.setattr(sys, "stderr", stream)
    for name, value in (("TERM", "xterm"), ("COLUMNS", "120")):
        monkeypatch.setenv(name, value)
    display = ProgressDisplay(first_step=10, total_steps=20)
    monkeypatch.setattr("jacrl.training.progress.time.monotonic", lambda: display._start_time + 10)
    display.update(ROW, token_count=1000)
    display.close()
    assert EXPECTED_TEXT in stream.getvalue() and ("━" in stream.getvalue()) == is_terminal
