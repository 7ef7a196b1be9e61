"""Plan the cells of a run, run and resume them, and report."""
