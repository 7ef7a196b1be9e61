"""Continuous-batching decoding over a model's own weights.

`scheduler` assigns samples to rows, `kv_cache` stores their keys and values, and `sampler` chooses their tokens, on
every device. `model_runner` drives one of two forward passes: `triton_model`, replayed as a CUDA graph once
`self_check` has accepted it, or `torch_model`.
"""
