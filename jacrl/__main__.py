"""``python -m jacrl``."""

from jacrl.cli.main import main

main()
