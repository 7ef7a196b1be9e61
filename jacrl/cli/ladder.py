"""``jacrl ladder``."""

import typer

from jacrl.cli._recipe import PASS_THROUGH_SETTINGS

COMMAND_SETTINGS = PASS_THROUGH_SETTINGS


def command(context: typer.Context) -> None:
    """Run the ladder: models x rungs x conditions, with evals and a report."""
    from jacrl.ladder.plan import plan_ladder
    from jacrl.ladder.runner import run_ladder
    from jacrl.runs.inputs import parse_config

    run_ladder(plan_ladder(parse_config(context.args)))
