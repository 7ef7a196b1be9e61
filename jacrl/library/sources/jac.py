"""Parse Jac's leaves from the guides and stubs of the installed jaclang, without importing it."""

import ast
import re
from collections.abc import Iterator
from importlib.metadata import distribution
from itertools import groupby
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from jacrl.io.files import read_text
from jacrl.library.leaf import Leaf, is_short_example, shorten_doc, split_sentences

# The language guides. The other guides cover clients, servers, packaging and deployment.
_GUIDES = (
    "core-cheatsheet",
    "has-fields",
    "types",
    "impl-files",
    "walker-patterns",
    "node-edge-patterns",
    "sv-persistence",
    "concurrency",
    "python-interop",
    "testing",
)
_MAX_NAME_WORDS = 5


def read_jac_leaves() -> list[Leaf]:
    """Return a leaf for each built-in function, and for each section and rule of the language guides."""
    package_directory = Path(str(distribution("jaclang").locate_file("jaclang")))
    leaves = list(parse_stub_leaves(read_text(package_directory / "compiler/type_system/jac_builtins.pyi")))
    for guide in _GUIDES:
        leaves += parse_guide_leaves(guide, read_text(package_directory / f"cli/skills/jac-{guide}.md"))
    return list({leaf.name: leaf for leaf in leaves}.values())


def parse_stub_leaves(stub: str) -> Iterator[Leaf]:
    """Yield a leaf for each function in ``stub``, the text of a ``.pyi`` file."""
    for function in ast.parse(stub).body:
        if isinstance(function, ast.FunctionDef):
            returns = f" -> {ast.unparse(function.returns)}" if function.returns else ""
            signature = f"{function.name}({ast.unparse(function.args)}){returns}"
            yield Leaf(f"builtin.{function.name}", signature, "Built in: it needs no import.")


def parse_guide_leaves(guide: str, markdown: str) -> Iterator[Leaf]:
    """Yield a leaf for each section that has a short example, and for each list item that contains code."""
    blocks = SyntaxTreeNode(MarkdownIt().parse(re.sub(r"(?s)\A---\n.*?\n---\n", "", markdown))).children
    title = guide.replace("-", " ")
    for is_heading, group in groupby(blocks, lambda block: block.type == "heading"):
        section = list(group)
        if is_heading:
            title = _extract_prose(section[-1])
        elif title != "See also":
            yield from _parse_section_leaves(guide, title, section)


def _parse_section_leaves(guide: str, title: str, section: list[SyntaxTreeNode]) -> Iterator[Leaf]:
    prose = " ".join(_extract_prose(block) for block in section if block.type == "paragraph")
    example = next((code for block in section if (code := _extract_example(block))), "")
    if example and title != "Pitfalls":
        yield Leaf(_build_leaf_name(guide, title), title, shorten_doc(prose), example)
    for block in section:
        for item in block.children if block.type == "bullet_list" else ():
            rule = _extract_prose(item)
            if "`" in rule:
                first_sentence, *other_sentences = split_sentences(rule)
                # A rule that ends in a colon introduces the code block after its list.
                next_block = block.next_sibling if rule.endswith(":") and item is block.children[-1] else None
                example = _extract_example(next_block or item.children[-1])
                signature, doc = shorten_doc(first_sentence), shorten_doc(" ".join(other_sentences))
                yield Leaf(_build_leaf_name(guide, rule), signature, doc, example)


def _extract_prose(block: SyntaxTreeNode) -> str:
    return " ".join(node.content for node in block.walk() if node.type == "inline").replace("**", "")


def _extract_example(block: SyntaxTreeNode) -> str:
    code = re.sub(r"\n\s*\n", "\n", block.content).strip() if block.type == "fence" and block.info == "jac" else ""
    return code if is_short_example(code) else ""


def _build_leaf_name(guide: str, text: str) -> str:
    return f"{guide}.{'-'.join(re.findall('[a-z0-9]+', text.lower())[:_MAX_NAME_WORDS])}"
