"""A seeded mix of Jac programs: drivers, their mutants, and the code blocks of Jac's guides."""

import importlib.util
import random
import re
from pathlib import Path

from jacrl import load_tasks
from jacrl.languages import splice_body

_TOKEN = re.compile(r"\w+|[^\w\s]+")
_INSERTED_STATEMENTS = (
    *("break;", "continue;", "return 1;", "disengage;", "skip;", "yield 1;", "await x;", "visit [-->];", "report 1;"),
    *("glob g = 1;", "has z: int = 0;", "def twin {;} def twin {;}", "import missing;", "sys.exit(0);", "exit(3);"),
    *("root ++> root;", "print(len([root -->]));", "print({1, 'a', 'b', 'c'});", "raise ValueError();", "del here;"),
    *("x = lambda a: int : a;", "print(__name__);", "nonlocal q;", "assert False;", "print(<b>hi</b>);", "pass;"),
)


def build_mixed_programs(count: int, seed: int) -> list[str]:
    """Return ``count`` shuffled programs: up to a fifth each are drivers and guide blocks, and the rest are mutants."""
    rng = random.Random(seed)
    drivers = sorted({splice_body(task, task.refbody) for task in load_tasks()})
    guides = read_guide_blocks()
    programs = [*rng.sample(drivers, min(len(drivers), count // 5)), *rng.sample(guides, min(len(guides), count // 5))]
    while len(programs) < count:
        programs.append(_mutate_program(rng.choice(drivers), rng))
    rng.shuffle(programs)
    return programs


def read_guide_blocks() -> list[str]:
    """Return the guides' code blocks that are complete programs."""
    spec = importlib.util.find_spec("jaclang")
    assert spec and spec.origin
    pages = sorted(Path(spec.origin).parent.glob("cli/skills/*.md"))
    blocks = (
        block for page in pages for block in re.findall(r"^```jac\n(.*?)^```", page.read_text(), re.DOTALL | re.M)
    )
    return [block for block in dict.fromkeys(blocks) if "with entry" in block]


def _mutate_program(program: str, rng: random.Random) -> str:
    tokens = list(_TOKEN.finditer(program))
    token, replacement = rng.choice(tokens), rng.choice(tokens)
    delimiter = rng.choice([match for match in tokens if match[0].endswith((";", "{"))])
    lines = program.split("\n")
    line_index = rng.randrange(len(lines))
    return rng.choice(
        [
            program[: token.start()] + program[token.end() :],
            program[: token.start()] + replacement[0] + program[token.end() :],
            *[f"{program[: delimiter.end()]} {rng.choice(_INSERTED_STATEMENTS)}{program[delimiter.end() :]}"] * 2,
            "\n".join(lines[:line_index] + lines[line_index + 1 :]),
            "\n".join(lines[: line_index + 1] + lines[line_index:]),
        ]
    )
