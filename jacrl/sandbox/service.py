"""A confined, long-lived process in which trusted code reads untrusted text."""

from typing import Any

from jacrl.sandbox import protocol
from jacrl.sandbox.policy import Policy
from jacrl.sandbox.worker import Worker


class LimitExceeded(Exception):
    """A call exceeded a limit. The message is its name: a field of ``Limits``, or ``nesting``."""


class Service(Worker):
    """Calls the functions of ``module`` with marshallable values. Its optional ``warm_up`` runs before confinement."""

    def __init__(self, module: str, policy: Policy, workdir: str) -> None:
        super().__init__("service", module, policy, workdir)

    def call(self, function: str, *arguments: Any) -> Any:
        try:
            protocol.send_message(self.get_channel(), (function, arguments))
            exceeded, result = self.receive_message()
        except (OSError, EOFError) as error:
            raise self.stop_after_failure(error) from error
        if exceeded:
            self.stop()  # the interrupted call may have left inconsistent state
            raise LimitExceeded(exceeded)
        return result
