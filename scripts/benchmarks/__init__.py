"""One module per benchmark, each with `add_arguments(parser)` and `run(args)`, which returns a dict with `ratio`."""
