"""Build requests and parse responses of the chat completions protocol, in the variants that servers implement."""

import re
from dataclasses import dataclass, replace
from typing import Any, Self

from jacrl.evaluation.source import Chat, Completion, GroupSampling

# vLLM takes a parameter that a request omits from the model's generation_config.json. Local decoding applies none.
_NEUTRAL_PARAMETERS = {"top_k": -1, "min_p": 0.0, "repetition_penalty": 1.0, "presence_penalty": 0.0}
_SYSTEM_ROLE_ERROR = re.compile(r"system (?:role|message)s? .*not|support.{0,20}system|roles must alternate", re.I)


@dataclass(frozen=True)
class RequestFormat:
    """The request format that a server accepts."""

    extra_parameters: dict[str, Any]
    token_limit_parameter: str = "max_tokens"
    has_system_role: bool = True

    @classmethod
    def build_default(cls, thinking: bool) -> Self:
        return cls(_NEUTRAL_PARAMETERS | {"chat_template_kwargs": {"enable_thinking": thinking}})

    def build_request(self, model: str, chat: Chat, sampling: GroupSampling, seed: int) -> dict[str, object]:
        if not self.has_system_role and chat[0]["role"] == "system":
            chat = [{"role": "user", "content": f"{chat[0]['content']}\n\n{chat[1]['content']}"}, *chat[2:]]
        return {
            "model": model,
            "messages": chat,
            "temperature": sampling.temperature,
            "top_p": sampling.top_p,
            **self.extra_parameters,
            **({"top_k": sampling.top_k} if sampling.top_k else {}),
            self.token_limit_parameter: sampling.max_new_tokens,
            "seed": seed,
        }

    def adapt_to_rejection(self, error_text: str) -> Self | None:
        """Return the format to try after the server rejected this one, or ``None`` if none is left."""
        if self.token_limit_parameter == "max_tokens" and re.search(
            r"max_completion_tokens|(?i:unsupported|unknown|unrecognized)[^.]*max_tokens", error_text
        ):
            return replace(self, token_limit_parameter="max_completion_tokens")
        if self.has_system_role and _SYSTEM_ROLE_ERROR.search(error_text):
            return replace(self, has_system_role=False)
        accepted_parameters = {name: value for name, value in self.extra_parameters.items() if name not in error_text}
        if len(accepted_parameters) < len(self.extra_parameters):
            return replace(self, extra_parameters=accepted_parameters)
        return replace(self, extra_parameters={}) if self.extra_parameters else None


def parse_completion(response: Any) -> Completion:
    """Return the first choice of a decoded response. Raise ``ValueError`` unless it is a finished text answer."""
    try:
        choice = response["choices"][0]
        message, finish_reason = choice["message"], choice.get("finish_reason")
        content = message.get("content") or ""
        if isinstance(content, list):
            content = "".join(part["text"] for part in content if part.get("type", "text") in ("text", "output_text"))
        text = content.encode(errors="replace").decode()
    except (LookupError, TypeError, AttributeError):
        raise ValueError("not a chat completion") from None
    if finish_reason in ("abort", "error"):
        raise ValueError(f"finish_reason is {finish_reason}")
    has_other_content = any(message.get(key) for key in ("reasoning", "reasoning_content", "refusal", "tool_calls"))
    is_missing = not text.strip() and (has_other_content or message.get("content") is None)
    truncated = finish_reason == "length"
    return Completion(text, truncated, withheld=not truncated and (is_missing or finish_reason == "content_filter"))
