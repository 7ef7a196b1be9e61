"""The Node track: the answer exports an async function, judged on its return value and the files it writes."""

from jacrl.languages.node.track import Node

__all__ = ["Node"]
