"""LoRA settings, adapters and their low-rank updates."""
