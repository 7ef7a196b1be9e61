"""``jacrl grpo``."""

import typer

from jacrl.cli._recipe import PASS_THROUGH_SETTINGS, run_recipe

COMMAND_SETTINGS = PASS_THROUGH_SETTINGS


def command(context: typer.Context) -> None:
    """Train with GRPO on one rung, from its SFT adapter or from the base."""
    run_recipe(context.args, "grpo")
