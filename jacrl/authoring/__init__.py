"""Create and validate tasks: mine, build, split, audit."""
