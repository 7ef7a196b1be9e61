"""jacrl export"""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from jacrl.io.console import print_stderr, print_stdout


def command(
    adapter: Annotated[Path, typer.Argument(help="An adapter directory that training wrote; with --best, its cell.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="A new or empty directory.")],
    merge: Annotated[bool, typer.Option("--merge", help="Write the whole model, merged in bf16.")] = False,
    best: Annotated[bool, typer.Option("--best", help="Take the cell's adapter that did best on dev.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Write an adapter for stock PEFT, or a merged bf16 model, and check its logits."""
    from jacrl.models.export import export_adapter
    from jacrl.runs.checkpoints import CheckpointStore

    if best:
        adapter = CheckpointStore(adapter.parent if adapter.name == "adapter" else adapter).find_best_adapter()
        print_stderr(f"the best on dev is {adapter}")
    result = export_adapter(adapter, output, merge)
    if result.warning:
        print_stderr(f"warning: {result.warning}")
    if as_json:
        print_stdout(json.dumps({**asdict(result), "warning": result.warning}))
    else:
        print_stdout(
            f"Wrote {result.path}: {'the bf16 merge with' if merge else 'an adapter for'} {result.base}.\n"
            f"Its logits are {result.error:.3%} from the trained model's; training moved them by {result.effect:.3%}."
        )
