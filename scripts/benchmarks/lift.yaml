# The settings of `scripts/bench lift`, which supplies the tasks, the rung and the seeds.
extends: cpu
models: [fresh]
grader: {workers: 1}
sft: {learning_rate: 1.5e-3, warmup_steps: 6, epochs: 2, batch_size: 4, trl: {lr_scheduler_type: linear}}
grpo: {learning_rate: 2.5e-4, num_generations: 8, prompts_per_step: 4, max_completion_length: 32, max_steps: 100}
dev: {steps: 25, limit: null}
eval: {samples: 8, max_new_tokens: 40, memorize_limit: 4, batch_size: 64}
