"""The run directory: cells, checkpoints, plans and their compatibility. No module here imports torch."""
