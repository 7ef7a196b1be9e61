"""Analyze and report a finished or partial run. No module of this package loads a model."""

from jacrl.ladder.report.analysis import Report, analyze_run
from jacrl.ladder.report.files import write_report
from jacrl.ladder.report.rows import load_results
from jacrl.ladder.report.text import print_report

__all__ = ["Report", "analyze_run", "load_results", "print_report", "write_report"]
