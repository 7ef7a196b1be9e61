"""The experts of a Qwen3-MoE: routing, LoRA on them, and NF4 storage."""
