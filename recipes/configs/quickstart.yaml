# The smallest whole ladder: the base, then rung 1 in each condition, measured on a few dev tasks.
extends: cpu
output_dir: runs/quickstart
models: [fresh]
rungs: [1]
sft: {min_steps: 10}
# At temperature 1 a memorized task gives eight equal answers, from which GRPO learns nothing.
grpo: {min_steps: 3, max_completion_length: 64, temperature: 1.6}
dev: {steps: 0}
eval: {split: dev, limit: 6, max_new_tokens: 160}
