# The study in docs/results.md: the 135M model. Its whole ladder takes hours on 2 cores.
extends: cpu
output_dir: runs/study
rung: all
save_steps: 25
sft:
  learning_rate: 1.5e-3
  warmup_steps: 8
  epochs: 2
  min_steps: 20
  batch_size: 4
  trl: {lr_scheduler_type: linear}
grpo: {learning_rate: 2e-5, epochs: 1, min_steps: 1}
eval: {batch_size: 44, memorize_limit: 44}
