"""Remove reasoning and wrapper tags from a completion. A tag inside a string literal or a closed fence is code."""

import re
from collections.abc import Iterator

_REASONING_NAMES = r"(?:seed:)?think|thinking|thoughts?|reasoning|scratchpad|analysis|reflection"
_REASONING_START = rf"""<(?:{_REASONING_NAMES})>|\[THINK\]|◁think▷|<\|(?:begin_of_thought|start_thinking)\|>
    |(?:<\|start\|>assistant)?<\|channel\|>analysis|<\|channel>thought"""
_REASONING_END = rf"""</(?:{_REASONING_NAMES})>|\[/THINK\]|◁/think▷|<\|(?:end_of_thought|end_thinking)\|>
    |<\|channel\|>final<\|message\|>|<channel\|>|assistantfinal"""
_WRAPPER = r"""</?(?:answer|code|pre|solution|response|(?:seed:)?tool_call|function_calls|invoke|function|parameter)
    (?:[=\ ][^<>\n]{0,200})?>|</s>|<\|(?:im_end|endoftext|eot_id|return|end|(?:begin|end)_of_solution)\|>
    |<end_of_turn>"""
_TRIPLE_QUOTED = "|".join(f"{quotes}.*?{quotes}" for quotes in ('"""', "'''"))
_LEXEME = re.compile(
    rf"""(?P<literal>{_TRIPLE_QUOTED}|"[^"\n]*"|(?<!\w)[frb]?'[^'\n]*'|(?<!`)`[^`\n]+`(?!`)
            |(?:[=(,]|return)\ ?`[^`]+`(?=[;),.]))  # a JavaScript template literal
        |(?P<fence>`{{3,}}|~{{3,}})(?P<language>[\w+\#.-]*)
        |(?P<start>{_REASONING_START})|(?P<end>{_REASONING_END})|(?P<wrapper>{_WRAPPER})""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
_ANY_REASONING_END = re.compile(_REASONING_END, re.VERBOSE | re.IGNORECASE)
_STARTS_WITH_MARKUP = re.compile(rf"\s*(?:```|~~~|{_WRAPPER})", re.VERBOSE | re.IGNORECASE)
_SEPARATOR = "\n---\n"  # `blocks` reads this line as prose, which ends a run of unfenced code


def extract_answer_text(completion: str) -> str:
    """Return the completion with plain newlines, without its reasoning, and with separators for its wrapper tags."""
    text = completion.encode(errors="replace").decode().removeprefix("\ufeff").replace("\r\n", "\n").rstrip()
    return _remove_wrappers(_remove_reasoning(text))


def starts_with_markup(text: str) -> bool:
    """Return whether ``text`` begins with a fence or a wrapper tag, which no code does."""
    return bool(_STARTS_WITH_MARKUP.match(text))


def _remove_reasoning(text: str) -> str:
    parts: list[str] = []
    position, opening = 0, None
    for tag in _find_tags(text):
        if tag["start"] and opening is None and _is_at_line_start(text, tag.start()):
            opening = tag
        elif tag["end"]:
            # Without an opening tag, the chat template wrote it, and all text so far is reasoning.
            parts = [*parts, text[position : opening.start()]] if opening else []
            position, opening = tag.end(), None
    if opening is None:
        return "".join([*parts, text[position:]])
    # A stray quote or fence in the reasoning can make its closing tag lex as part of a literal.
    closing = _ANY_REASONING_END.search(text, opening.end())
    return "".join([*parts, text[position : opening.start()], text[closing.end() :] if closing else ""])


def _remove_wrappers(text: str) -> str:
    parts: list[str] = []
    position = 0
    for tag in _find_tags(text):
        is_adjacent_to_tag = text[tag.end() : tag.end() + 1] == "<" or (parts and position == tag.start())
        is_at_line_end = text[tag.end() : tag.end() + 1] in ("", "\n")
        if tag["wrapper"] and (is_adjacent_to_tag or is_at_line_end or _is_at_line_start(text, tag.start())):
            parts.append(text[position : tag.start()])
            position = tag.end()
    return _SEPARATOR.join([*parts, text[position:]])


def _find_tags(text: str) -> Iterator[re.Match[str]]:
    """Yield the tags in order, except those in a literal or between an opening fence and its closing one."""
    fence = ""
    fenced_tags: list[re.Match[str]] = []
    for lexeme in _LEXEME.finditer(text):
        if lexeme["fence"]:
            if lexeme["fence"].startswith(fence):
                is_closing = fence and not lexeme["language"]
                yield from () if is_closing else fenced_tags
                fence, fenced_tags = "" if is_closing else lexeme["fence"], []
        elif not lexeme["literal"]:
            if fence:
                fenced_tags.append(lexeme)
            else:
                yield lexeme
    yield from fenced_tags


def _is_at_line_start(text: str, position: int) -> bool:
    return not text[max(0, position - 200) : position].rpartition("\n")[2].strip()
