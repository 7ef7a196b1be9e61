"""Check the user's process limit before starting a program that hangs or aborts when it cannot get its threads."""

import threading

from jacrl.sandbox.policy import SandboxFault


def require_spare_threads(count: int) -> None:
    """Raise `SandboxFault` unless ``count`` more threads can run at once."""
    stop_event, threads = threading.Event(), []
    try:
        for _ in range(count):
            thread = threading.Thread(target=stop_event.wait, daemon=True)
            thread.start()
            threads.append(thread)
    except RuntimeError:
        raise SandboxFault(f"fewer than {count} more threads can start; raise the process limit (ulimit -u)") from None
    finally:
        stop_event.set()
        for thread in threads:
            thread.join()
