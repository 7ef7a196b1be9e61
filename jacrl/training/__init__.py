"""SFT and GRPO on TRL: their settings, checkpoints and data."""
