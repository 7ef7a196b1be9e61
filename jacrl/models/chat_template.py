"""Adapt a tokenizer's chat template to jacrl's prompts, and find the tokens of its assistant turn.

The changes are made in the template itself, so TRL, a saved tokenizer and a server of an export all use them.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import jinja2
from transformers import PreTrainedTokenizerBase

from jacrl.errors import JacrlError

_SYSTEM_TEXT = "jacrl system probe"
_PROBE_CHAT = [{"role": "system", "content": _SYSTEM_TEXT}, {"role": "user", "content": "Hello."}]
_OPEN_REASONING = re.compile(r"<((?:seed:)?think)>\s*\Z")
_THINKING_DEFAULT = "{%- set enable_thinking = enable_thinking | default(DEFAULT) -%}{#- jacrl -#}"
_CLOSE_REASONING = "{%- if add_generation_prompt and not enable_thinking -%}{{ '\\n</TAG>\\n\\n' }}{%- endif -%}"
_MERGE_SYSTEM = (
    "{%- if messages[0]['role'] == 'system' -%}{%- set messages = "
    "[{'role': 'user', 'content': messages[0]['content'] ~ '\\n\\n' ~ messages[1]['content']}] + messages[2:] -%}"
    "{%- endif -%}"
)


def adapt_chat_template(tokenizer: PreTrainedTokenizerBase, thinking: bool) -> None:
    """Make the template accept a system message, and reason only if ``thinking``. Most templates need no change."""
    template = tokenizer.get_chat_template()
    for default in ("true", "false"):  # a tokenizer that jacrl saved
        template = template.removeprefix(_THINKING_DEFAULT.replace("DEFAULT", default))
    try:
        has_system_role = _SYSTEM_TEXT in _render_probe(tokenizer, template)
    except jinja2.TemplateError:
        has_system_role = False
    template = template if has_system_role else _MERGE_SYSTEM + template
    try:
        prompt = _render_probe(tokenizer, template, enable_thinking=False)
    except jinja2.TemplateError as error:
        raise JacrlError(f"{tokenizer.name_or_path}: its chat template fails on a user message ({error})") from None
    if reasoning_match := _OPEN_REASONING.search(prompt):
        template += _CLOSE_REASONING.replace("TAG", reasoning_match[1])
    if "enable_thinking" in template:
        template = _THINKING_DEFAULT.replace("DEFAULT", str(thinking).lower()) + template
    tokenizer.chat_template = template


def get_thinking_mode(tokenizer: PreTrainedTokenizerBase) -> bool | None:
    """Return whether the template opens a reasoning block, or ``None`` if it has no such mode."""
    template = str(tokenizer.chat_template)
    if "enable_thinking" not in template:
        return None
    return not template.startswith(_THINKING_DEFAULT.replace("DEFAULT", "false"))


def count_answer_tokens(tokenizer: PreTrainedTokenizerBase, answer: str) -> int:
    return len(encode_answer(tokenizer, answer))


def encode_answer(tokenizer: PreTrainedTokenizerBase, answer: str) -> list[int]:
    """Return the tokens that a model must generate to give ``answer`` and end its turn."""
    return [*tokenizer.encode(answer, add_special_tokens=False, split_special_tokens=True), get_stop_ids(tokenizer)[0]]


def encode_answer_prompt(
    tokenizer: PreTrainedTokenizerBase, chat: Sequence[Mapping[str, str]]
) -> tuple[list[int], int]:
    """Return the tokens before an answer without reasoning, and the length of their prefix common to both modes.

    The remaining tokens close the template's reasoning block. They belong to the assistant's turn, so SFT trains on
    them.
    """
    encode: Any = tokenizer.apply_chat_template
    direct_ids: list[int] = encode(chat, add_generation_prompt=True, return_dict=False, enable_thinking=False)
    if get_thinking_mode(tokenizer) is None:
        return direct_ids, len(direct_ids)
    reasoning_ids = encode(chat, add_generation_prompt=True, return_dict=False, enable_thinking=True)
    shared_length = next(
        (index for index, (a, b) in enumerate(zip(direct_ids, reasoning_ids, strict=False)) if a != b),
        len(reasoning_ids),
    )
    # Some templates switch modes in the system turn, which is not the assistant's.
    history_length = len(encode(chat, return_dict=False, enable_thinking=False))
    return direct_ids, min(shared_length, len(direct_ids)) if shared_length >= history_length else len(direct_ids)


def get_stop_ids(tokenizer: PreTrainedTokenizerBase) -> list[int]:
    """Return the template's end-of-turn token and the tokenizer's EOS token, in that order."""
    from trl.chat_template_utils import get_chat_template_end_of_turn_token_id

    end_of_turn = get_chat_template_end_of_turn_token_id(tokenizer) if tokenizer.chat_template else None
    return [token for token in dict.fromkeys((end_of_turn, tokenizer.eos_token_id)) if token is not None]


def _render_probe(tokenizer: PreTrainedTokenizerBase, template: str, **variables: Any) -> str:
    options = {"chat_template": template, "add_generation_prompt": True, "tokenize": False}
    render: Any = tokenizer.apply_chat_template
    return str(render(_PROBE_CHAT, **options, **variables))
