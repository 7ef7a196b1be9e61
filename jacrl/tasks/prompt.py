"""Build the chat prompt and the answer format that SFT, GRPO and eval share."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from jacrl.errors import JacrlError

DEFAULT_SYSTEM_PROMPT = "You are an expert programmer."
# The fence tag and the request of each track. The instruction comes last, next to where the answer starts.
_TEMPLATES = {
    "jac-hole": (
        "jac",
        "This Jac program has a hole.\n\n{program}\n\n"
        "Reply with the Jac statements that replace __HOLE__, in one code block.\nTask: {instruction}",
    ),
    "jac-file": ("jac", "Write a complete Jac file. Reply with the file in one code block.\nTask: {instruction}"),
    "node": (
        "javascript",
        "Write an ES module for Node.js, using built-in modules only. Reply with the module in one code block.\n"
        "Task: {instruction}",
    ),
}
TRACKS = tuple(_TEMPLATES)
type Completion = str | Sequence[Mapping[str, Any]]


def fence_code(track: str, code: str) -> str:
    """Return ``code`` in a Markdown fence that is longer than any run of backticks in it."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return f"{fence}{_TEMPLATES[track][0]}\n{code.strip('\n')}\n{fence}"


def build_request(track: str, program: str, instruction: str) -> str:
    """Return the user message that asks for one task."""
    return _TEMPLATES[track][1].format(program=fence_code(track, program), instruction=instruction)


def build_messages(request: str, system: str, examples: Sequence[Sequence[str]], notes: str) -> list[dict[str, str]]:
    """Return the chat for ``request``. ``examples`` are (request, answer) pairs; an empty ``system`` is omitted."""
    turns = [("system", system)] if system else []
    turns += [turn for example in examples for turn in zip(("user", "assistant"), example, strict=True)]
    turns.append(("user", f"API reference:\n{notes}\n\n{request}" if notes else request))
    return [{"role": role, "content": content} for role, content in turns]


def has_other_request(prompt: Completion, request: str) -> bool:
    """Return whether ``prompt`` is in the wording of `build_request`, but does not contain ``request``."""
    text = prompt if isinstance(prompt, str) else "\n".join(str(message.get("content")) for message in prompt or ())
    return any(template.partition("{")[0] in text for _, template in _TEMPLATES.values()) and request not in text


def get_completion_text(completion: Completion) -> str:
    """Return the text of a plain completion, or of a conversation's last assistant message."""
    if isinstance(completion, str):
        return completion
    if not isinstance(completion, Sequence) or not all(isinstance(message, Mapping) for message in completion):
        raise JacrlError(f"a completion must be text or a list of chat messages, not {type(completion).__name__}")
    messages: Sequence[Any] = completion
    replies = [message for message in messages if message.get("role", "assistant") == "assistant"]
    content = (replies[-1].get("content") if replies else "") or ""
    if isinstance(content, list) and all(isinstance(part, Mapping) for part in content):
        return "".join(str(part.get("text", "")) for part in content)
    if not isinstance(content, str):
        raise JacrlError(f"a message's content must be text or a list of parts, not {type(content).__name__}")
    return content
