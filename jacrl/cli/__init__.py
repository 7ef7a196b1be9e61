"""The `jacrl` command: one module per verb, each with a function `command` or a Typer `app`."""
