"""Report a user's error as one line, without a traceback."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from jacrl.errors import JacrlError
from jacrl.io.console import print_stderr


@contextmanager
def exit_on_error() -> Iterator[None]:
    """Exit with status 1 and the message of a `JacrlError` or ``OSError``, or with status 130 on Ctrl-C."""
    try:
        yield
    except (JacrlError, OSError) as error:
        print_stderr(f"error: {error}")
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)
