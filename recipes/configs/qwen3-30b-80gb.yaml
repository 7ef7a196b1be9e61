# The same experiment on one 80 GB GPU, with unquantized bf16 weights.
extends: qwen3-30b-48gb
quantization: none
