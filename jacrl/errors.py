"""The exception for errors caused by the input or the environment, as opposed to bugs in jacrl."""


class JacrlError(Exception):
    """An error whose message names the object, the cause and the fix. Commands print it without a traceback."""
