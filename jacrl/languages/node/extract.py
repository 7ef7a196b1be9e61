"""Choose the module in a completion."""

import re

from jacrl.languages.base import Extraction
from jacrl.languages.blocks import Block, find_code_blocks
from jacrl.languages.choice import Candidate, choose_candidate
from jacrl.languages.elision import remove_top_level_elisions

_EXPORT = re.compile(r"(?m)(?:^|[;}])[ \t]*+(?:export\b|(?:module\.)?exports\b)")
_DEFINITION = re.compile(r"\b(?:function[ \t*]+|(?:const|let|var)[ \t]+(?=\w+[ \t]*=[ \t]*(?:async|function|\()))(\w+)")
_LOOKS_LIKE_CODE = re.compile(r"[;{}]")
_COMMENT = re.compile(r"(?s)//[^\n]*|/\*.*?(?:\*/|\Z)")
_FUNCTION_BODY = re.compile(r"(?:\)\s*+\{|=>\s*+\{?+)\s*+(?!\.\.\.|…|\}|;|\Z)")
_FENCED_CONFIDENCE = 3


def find_defined_functions(code: str) -> list[str]:
    return _DEFINITION.findall(code)


def read_module(instruction: str, completion: str) -> Extraction:
    """Return the final answer among the blocks that best implement and export a function named in ``instruction``."""
    expected_names = set(re.findall(r"(?<!\w)(\w++)\(", instruction))

    def build_candidate(block: Block) -> Candidate:
        defines_function = not expected_names.isdisjoint(find_defined_functions(block.text))
        fitness = _is_implemented(block.text), defines_function, bool(_EXPORT.search(block.text)), block.confidence > 1
        return Candidate(block.text, block.cue, fitness, (block.confidence,))

    blocks = [
        block
        for block in find_code_blocks(completion)
        if block.confidence == _FENCED_CONFIDENCE
        or _EXPORT.search(block.text)
        or (block.confidence and _LOOKS_LIKE_CODE.search(block.text))
    ]
    if not blocks:
        return Extraction(completion.strip(), has_code=False)
    module = blocks[choose_candidate([build_candidate(block) for block in blocks])].text
    # Not dedented: that would change a template literal that spans lines.
    return Extraction(remove_top_level_elisions(module).strip("\n").rstrip())


def _is_implemented(code: str) -> bool:
    """Return whether some function in ``code`` has a body with a statement, which a signature or a stub lacks."""
    return bool(_FUNCTION_BODY.search(_COMMENT.sub("", code)))
