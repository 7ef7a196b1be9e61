"""Compute the tokens that a GRPO group has in common once."""
