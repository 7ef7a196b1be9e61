# Qwen3-Coder-30B-A3B on one 24 GB GPU, with its experts in NF4. docs/signal.md has the source of the GRPO settings.
model: Qwen/Qwen3-Coder-30B-A3B-Instruct
quantization: nf4
output_dir: runs/qwen3-30b
conditions: [base, sft, sft_grpo, sft_grpo_unseen, grpo]
lora: {rank: 16, alpha: 32, targets: attention+mlp, expert_rank: 1}
sft: {learning_rate: 2e-4, epochs: 3, min_steps: 30, batch_size: 4, micro_batch_size: 1, max_length: 2048}
grpo:
  learning_rate: 3e-5
  epochs: 4
  num_generations: 16
  prompts_per_step: 8
  max_prompt_length: 1536
eval: {samples: 8}
