import pytest
from hypothesis import given
from hypothesis import strategies as st

from jacrl.languages.node.extract import read_module
from jacrl.languages.node.mutations import build_mutants

INSTRUCTION = "Export `async function greet(name)`."
CODE = 'import os from "node:os";\n\nexport async function greet(name) {\n  return `Hello ${name}\n  and all`;\n}'
USAGE = '```js\nimport { greet } from "./greet.mjs";\nawait greet("x");\n```'


@pytest.mark.parametrize(
    "completion",
    [
        CODE,
        f"```javascript\n{CODE}\n```",
        f"```\n{CODE}",
        f"~~~js\n{CODE}\n~~~".replace("\n", "\r\n"),
        f"Here is the module:\n\n{CODE}\n\nIt greets people.",
        f"{USAGE}\nIt needs this:\n```js\n{CODE}\n```\n{USAGE}",
        f'```json\n{{"type": "module"}}\n```\n```js\n{CODE}\n```',
        f"```js\nexport const other = 1;\n```\n```js\n{CODE}\n```",
        f"<think>\n```js\nexport function greet() {{}}\n```\n</think>\n```mjs\n{CODE}\n```",
    ],
)
def test_module_is_extracted_from_each_form(completion):
    reading = read_module(INSTRUCTION, completion)
    assert (reading.has_code, reading.body) == (True, CODE)


@pytest.mark.parametrize("completion", ["", "I cannot help with that.", "```js\n```", "```bash\nnpm init;\n```"])
def test_has_code_is_false_without_code(completion):
    assert not read_module(INSTRUCTION, completion).has_code


@given(st.text("abc XYZ.,\n", max_size=40), st.text("abc XYZ.,\n", max_size=40))
def test_prose_around_fence_is_ignored(before, after):
    assert read_module(INSTRUCTION, f"{before}\n```js\n{CODE}\n```\n{after}").body == CODE


def test_mutants_change_code_but_not_strings():
    assert build_mutants('function f(a) {\n  return a + "1 + true";\n}') == [
        'function f(a) {\n  return a - "1 + true";\n}',
        "function f(a) {\n}",
    ]
