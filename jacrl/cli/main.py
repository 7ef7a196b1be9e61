"""The entry point of the ``jacrl`` command."""

import importlib
import pkgutil
import sys
from pathlib import Path

import typer

from jacrl.io.errors import exit_on_error
from jacrl.io.log import configure_logging


def build_app(requested_verb: str = "") -> typer.Typer:
    """Return the command line. If ``requested_verb`` is a verb, only its module is imported."""
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(help="Teach code models Jac, and measure whether they learned.")(lambda: configure_logging())
    names = [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)])]
    verbs = [name for name in names if name != "main" and not name.startswith("_")]
    for verb in [requested_verb] if requested_verb in verbs else verbs:
        module = importlib.import_module(f"jacrl.cli.{verb}")
        if hasattr(module, "app"):
            app.add_typer(module.app, name=verb)
        else:
            app.command(verb, **getattr(module, "COMMAND_SETTINGS", {}))(module.command)
    return app


def main() -> None:
    with exit_on_error():
        build_app("".join(sys.argv[1:2]))(prog_name="jacrl")
