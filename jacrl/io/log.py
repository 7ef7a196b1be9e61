"""Logging. Library code logs progress at INFO and problems at WARNING; only commands and recipes add a handler."""

import logging
import sys

from jacrl.io.console import escape_controls


def get_logger(name: str) -> logging.Logger:
    """Return the logger ``name``, which escapes control characters from model and user text."""
    logger = logging.getLogger(name)
    logger.addFilter(_escape_record)
    return logger


def configure_logging(progress_to_stdout: bool = False) -> None:
    """Print jacrl's log messages: warnings on stderr, and progress there too unless ``progress_to_stdout``."""
    logger = logging.getLogger("jacrl")
    logger.handlers = [handler for handler in logger.handlers if not isinstance(handler, _ConsoleHandler)]
    logger.addHandler(_ConsoleHandler(progress_to_stdout))
    logger.setLevel(logging.INFO)
    logger.propagate = False


class _ConsoleHandler(logging.Handler):
    """Looks up the stream for each record, so that it follows ``redirect_stdout``."""

    def __init__(self, progress_to_stdout: bool) -> None:
        super().__init__()
        self._progress_to_stdout = progress_to_stdout

    def emit(self, record: logging.LogRecord) -> None:
        is_stdout = self._progress_to_stdout and record.levelno < logging.WARNING
        print(self.format(record), file=sys.stdout if is_stdout else sys.stderr, flush=True)


def _escape_record(record: logging.LogRecord) -> bool:
    record.msg, record.args = escape_controls(record.getMessage()), None
    return True
