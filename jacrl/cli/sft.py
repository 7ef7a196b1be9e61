"""``jacrl sft``."""

import typer

from jacrl.cli._recipe import PASS_THROUGH_SETTINGS, run_recipe

COMMAND_SETTINGS = PASS_THROUGH_SETTINGS


def command(context: typer.Context) -> None:
    """Train a LoRA adapter on the refbodies of one rung."""
    run_recipe(context.args, "sft")
