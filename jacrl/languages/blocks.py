"""Split a completion into the segments that may be code."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from jacrl.languages.choice import Cue, read_cue
from jacrl.languages.edit_formats import decode_edit
from jacrl.languages.markup import extract_answer_text, starts_with_markup

MAX_BLOCKS = 64
_MAX_FENCE_DEPTH = 3
_MARKDOWN_TAGS = ("markdown", "md")

_FENCE_LINE = re.compile(r"(?P<prefix>[^`~]*+)(?P<fence>`{3,}+|~{3,}+)[ \t]*(?P<tag>[\w+#.-]*)(?P<rest>.*)")
_NON_CODE_TAGS = {
    "text",
    "txt",
    "plaintext",
    "output",
    "stdout",
    "console",
    "bash",
    "sh",
    "shell",
    "json",
    "toml",
    "log",
}
_CODE_ENDING = re.compile(r"[;{}]\s*(?:(?:#|//).*)?$")
_PROSE = re.compile(
    r"""(?:[*_>-]+\s*|\d+[.)]\s+|\#{2,}\s+)?        # Markdown
        (?:[A-Z][A-Za-z'’]*(?:[,!:.*]+(?:\s|$)|\s+(?![-+*/%|&]?=|\+\+>|spawn\b)\S|$)  # a capitalized word
          |[^\x00-\x7f]
          |(?!(?:if|elif|while|for|return|case|assert|can|def|impl|with|import|visit|report|and|or|else)\b)
           (?:[a-z']+,?\ ){2}[a-z']+(?:[ :.]|$))
      |-{3,}$|`""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Block:
    text: str
    confidence: int
    """3 in a fence, 2 outside one, 1 within a sentence, 0 in a fence whose tag is not a code language."""
    cue: Cue = field(default=Cue.NONE, compare=False)


def find_code_blocks(completion: str) -> list[Block]:
    """Return up to ``MAX_BLOCKS`` candidate blocks, in order. The language selects the answer among them."""
    blocks: dict[Block, None] = {}
    introduction, has_code = "", False
    for text, confidence in _split_text(completion, depth=1):
        if confidence is None:
            introduction += f"\n{text}"
        elif text.strip():
            cue = read_cue(introduction, is_first_block=not has_code)
            if cue > Cue.NONE:  # a repeated block takes the stronger cue
                blocks.pop(Block(text, confidence), None)
            blocks.setdefault(Block(text, confidence, cue))
            is_code = confidence in (0, 3) or (confidence == 2 and any(char in text for char in ";{}"))
            has_code |= is_code and confidence > 0
            introduction = "" if is_code else introduction if confidence == 1 else f"{introduction}\n{text}"
            if len(blocks) == MAX_BLOCKS:
                break
    return list(blocks)


def _split_text(completion: str, depth: int) -> Iterator[tuple[str, int | None]]:
    """Yield (text, confidence) for each segment that may be code, and (line, ``None``) for each line of prose."""
    for text, tag in _split_at_fences(extract_answer_text(completion)):
        if tag is None:
            for part, confidence in _split_unfenced_text(text):
                yield decode_edit(part) if confidence == 2 else part, confidence
        elif depth < _MAX_FENCE_DEPTH and (tag.lower() in _MARKDOWN_TAGS or starts_with_markup(text)):
            yield from _split_text(text, depth + 1)
        else:
            code = decode_edit(text, tag.lower())
            yield code, 0 if tag.lower() in _NON_CODE_TAGS and code == text else 3


def _split_at_fences(text: str) -> Iterator[tuple[str, str | None]]:
    """Yield (text, tag) for each fenced segment, and (text, ``None``) for each segment between fences."""
    lines: list[str] = []
    tag: str | None = None
    fence, indent, is_in_string = "", 0, False
    # A fence inside a multi-line string is text, provided that the string is terminated.
    paired_quotes = [quotes for quotes in ('"""', "'''") if text.count(quotes) % 2 == 0]
    for line in text.split("\n"):
        stripped = line.strip()
        fence_match = None if is_in_string or not ("```" in line or "~~~" in line) else _FENCE_LINE.fullmatch(line)
        if tag is not None and fence_match and _is_closing_fence(fence_match, fence):
            yield "\n".join([*lines, fence_match["prefix"]]), tag
            is_reopening = fence_match["tag"] and not fence_match["prefix"].strip() and not fence_match["rest"].strip()
            lines, tag = [], fence_match["tag"] if is_reopening else None
        elif tag is None and fence_match and not _is_quoted_fence(fence_match):
            yield "\n".join([*lines, fence_match["prefix"]]), None
            lines, tag, fence = [], fence_match["tag"], fence_match["fence"]
            indent = 0 if fence_match["prefix"].strip() else len(fence_match["prefix"])
            if fence in fence_match["rest"] or _CODE_ENDING.search(stripped):  # code on the fence's own line
                inline = line[fence_match.end("fence") :].partition(fence)
                lines = [re.sub(r"^(?:jac|python|js|javascript)\s+", "", inline[0])]
                if inline[1]:
                    yield lines.pop(), ""
                    tag = None
        else:
            lines.append(line[:indent].lstrip() + line[indent:] if tag is not None else line)
            for quotes in paired_quotes:
                is_in_string ^= line.count(quotes) % 2 == 1
    yield "\n".join(lines), tag


def _is_closing_fence(fence_match: re.Match[str], fence: str) -> bool:
    if not fence_match["fence"].startswith(fence):
        return False
    if not fence_match["prefix"].strip():
        return True
    return not (fence_match["tag"] or fence_match["rest"].strip() or _is_quoted_fence(fence_match))


def _is_quoted_fence(fence_match: re.Match[str]) -> bool:
    """Return whether the fence matched by ``fence_match`` is inside a string or a comment."""
    return fence_match["prefix"].count('"') % 2 == 1 or bool(
        re.search(r"(?:^|[\s;])(?:#|//)|[(=,\[ ]'[^']*$", fence_match["prefix"])
    )


def _split_unfenced_text(text: str) -> Iterator[tuple[str, int | None]]:
    """Yield the code between sentences, the sentences and their inline code, in the format of ``_split_text``."""
    code_lines: list[str] = []
    depth, is_in_string = 0, False
    for line in text.split("\n"):
        stripped = line.strip()
        if is_in_string or (depth > 0 and stripped != "---") or not _PROSE.match(stripped):
            code_lines.append(line)
        elif not _CODE_ENDING.search(stripped):
            yield "\n".join(code_lines), 2
            yield line, None
            yield from ((span, 1) for span in re.findall(r"`([^`]++)(?<=[;}])`", line))
            code_lines = []
            continue
        else:  # "The answer is: return 1;"
            if introduction := re.match(r"[A-Z][A-Za-z' ]*:\s+(?![\w\[\], |]+ = )", line):
                yield "\n".join(code_lines), 2
                yield introduction[0], None
                code_lines, line = [], line[introduction.end() :]
            code_lines.append(line)
        code = re.sub(r'"[^"]*"|\'[^\']*\'|#.*', "", line)
        depth += sum(map(code.count, "{([")) - sum(map(code.count, "})]"))
        is_in_string ^= (line.count('"""') + line.count("'''")) % 2 == 1
    yield "\n".join(code_lines), 2
