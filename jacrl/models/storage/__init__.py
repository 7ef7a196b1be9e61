"""Read and write model checkpoints, one tensor or layer at a time."""
