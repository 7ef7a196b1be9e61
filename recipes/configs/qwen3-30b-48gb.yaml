# The same experiment on one 48 GB GPU: still NF4, with room for longer prompts and larger passes.
extends: qwen3-30b-24gb
sft: {micro_batch_size: 4, max_length: 4608}
grpo: {max_prompt_length: 4096}
