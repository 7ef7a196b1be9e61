# A model small enough for a laptop's CPU: the default where there is no CUDA device.
model: HuggingFaceTB/SmolLM2-135M-Instruct
quantization: none
output_dir: runs/cpu
rung: 1
activation_checkpointing: false
lora: {rank: 16, alpha: 32, targets: attention+mlp}
sft: {learning_rate: 1e-3, epochs: 3, min_steps: 15, batch_size: 2, micro_batch_size: 1}
grpo: {learning_rate: 2e-5, epochs: 1, min_steps: 10}
dev: {limit: 8}
