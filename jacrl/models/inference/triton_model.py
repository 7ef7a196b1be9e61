"""The inference forward pass on the Triton kernels: 15 launches per MoE layer with LoRA on attention.

It reads the model's own weight tensors. Only LoRA factors and biases are copied, into buffers that keep their addresses
from one optimizer step to the next.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import silu
from transformers.models.qwen3_moe.modeling_qwen3_moe import Qwen3MoeExperts, Qwen3MoeTopKRouter

from jacrl.models.attention import get_causal_lm
from jacrl.models.inference.batch import DecodeBatch, PrefillBatch
from jacrl.models.inference.kv_cache import KVCache
from jacrl.models.inference.layer_weights import concatenate_updates, read_linear_group, unwrap_adapters
from jacrl.models.kernels.cached_attention import attend_to_cache, rotate_and_store
from jacrl.models.kernels.experts import dispatch_pairs, multiply_experts, select_experts
from jacrl.models.kernels.linear import multiply_linear
from jacrl.models.kernels.normalization import add_and_normalize
from jacrl.models.kernels.tree_attention import TreeMask, attend_in_tree
from jacrl.models.moe.experts import PROJECTIONS, FrozenExperts, get_expert_weights
from jacrl.models.weights import Weights

_Delta = tuple[Tensor | None, Tensor | None]  # a block's output rows and their weights, for `add_and_normalize`


class TritonModel:
    """A dense Llama, Mistral or Qwen model, or a Qwen3-MoE. Any other layer raises `NotImplementedError`."""

    prefill_tokens = 4096

    def __init__(self, model: nn.Module, previous_buffers: Sequence[Tensor] = ()) -> None:
        """Read the current weights, reusing the `buffers` of an earlier instance wherever the shapes agree."""
        self._backbone = backbone = get_causal_lm(model).base_model
        if backbone.config.hidden_act != "silu":
            raise NotImplementedError(f"there is no kernel for hidden_act={backbone.config.hidden_act}")
        self._dtype, self._key_head_count = backbone.norm.weight.dtype, backbone.config.num_key_value_heads
        self._previous_buffers = iter(previous_buffers)
        self.buffers: list[Tensor] = []
        self._matrices: list[Weights] = []
        self._layers = [self._read_layer(layer) for layer in backbone.layers]
        self._head = self._read_linear([get_causal_lm(model).get_output_embeddings()])
        scales = [matrix.scales for matrix in self._matrices if matrix.scales is not None]
        tensors = [*model.parameters(), *model.buffers(), *scales, *self.buffers]
        self.signature = [(tensor.data_ptr(), tensor.shape) for tensor in tensors]
        """A CUDA graph of `decode` is valid for every instance with an equal signature."""

    def prefill(self, batch: PrefillBatch, cache: KVCache) -> Tensor:
        last_descendants = [span.stop - 1 for span in batch.span_of_slot.values() for _ in range(span.start, span.stop)]
        mask, key_head_count = TreeMask(last_descendants, batch.tokens.device), self._key_head_count

        def attend(block: Any, projected: Tensor, rotation: tuple[Tensor, Tensor]) -> Tensor:
            region = cache.prompts.descriptors[block.layer_idx]
            self._rotate_and_store(block, projected, rotation, region, batch.slots, batch.positions)
            query, key, value = projected.tensor_split([-2 * key_head_count, -key_head_count], dim=1)
            return attend_in_tree(query, key, value, mask, block.scaling).flatten(1)

        return self._head(self._run_layers(batch.tokens, batch.positions, None, attend)[batch.last_tokens])

    def decode(self, batch: DecodeBatch, cache: KVCache) -> Tensor:
        def attend(block: Any, projected: Tensor, rotation: tuple[Tensor, Tensor]) -> Tensor:
            prompts, completions = (
                region.descriptors[block.layer_idx] for region in (cache.prompts, cache.completions)
            )
            self._rotate_and_store(
                block, projected, rotation, completions, batch.completion_slots, batch.completion_lengths
            )
            lengths = batch.prompt_slots, batch.prompt_lengths, batch.completion_lengths
            return attend_to_cache(projected, self._key_head_count, block.scaling, prompts, completions, *lengths)

        positions = batch.prompt_lengths + batch.completion_lengths
        return self._head(self._run_layers(batch.tokens, positions, batch.prompt_lengths, attend))

    def _run_layers(
        self, tokens: Tensor, positions: Tensor, is_active: Tensor | None, attend: Callable[..., Tensor]
    ) -> Tensor:
        residual = self._backbone.embed_tokens(tokens)
        rotation = tuple(part[0].contiguous() for part in self._backbone.rotary_emb(residual, positions[None]))

        def normalize(norm: Any, delta: _Delta) -> Tensor:
            return add_and_normalize(residual, *delta, norm.weight, norm.variance_epsilon)

        delta: _Delta = None, None
        for layer, project_qkv, project_output, run_mlp in self._layers:
            projected = project_qkv(normalize(layer.input_layernorm, delta))
            attended = attend(layer.self_attn, projected.view(len(tokens), -1, layer.self_attn.head_dim), rotation)
            delta = run_mlp(normalize(layer.post_attention_layernorm, (project_output(attended), None)), is_active)
        return normalize(self._backbone.norm, delta)

    def _rotate_and_store(self, block: Any, projected: Tensor, *arguments: Any) -> None:
        norm_weights = (block.q_norm.weight, block.k_norm.weight) if hasattr(block, "q_norm") else None
        rotate_and_store(projected, self._key_head_count, norm_weights, block.config.rms_norm_eps, *arguments)

    def _read_layer(self, layer: Any) -> tuple[Any, ...]:
        block, mlp = layer.self_attn, layer.mlp
        projections = self._read_linear([block.q_proj, block.k_proj, block.v_proj]), self._read_linear([block.o_proj])
        if hasattr(mlp, "gate_proj"):
            gate_up, down = self._read_linear([mlp.gate_proj, mlp.up_proj]), self._read_linear([mlp.down_proj])
            return layer, *projections, partial(_run_dense_mlp, gate_up, down)
        experts, updates = unwrap_adapters(mlp.experts) or (None, [])
        if type(mlp.gate) is not Qwen3MoeTopKRouter or not isinstance(experts, Qwen3MoeExperts | FrozenExperts):
            raise NotImplementedError(f"there is no kernel for this {type(mlp).__name__}")
        products = []
        for projection in PROJECTIONS:
            lora = concatenate_updates([update for update in updates if update.projection == projection], self._dtype)
            weights = get_expert_weights(experts, projection)
            products.append(partial(multiply_experts, weights=weights, lora=self._store_factors(lora)))
        return layer, *projections, partial(_run_moe, mlp.gate, products[0], products[1])

    def _read_linear(self, layers: Sequence[nn.Module]) -> Callable[[Tensor], Tensor]:
        group = read_linear_group(layers, self._dtype)
        if group is None:
            raise NotImplementedError("a linear layer has a hook, a LoRA variant or a quantization without a kernel")
        self._matrices += group.matrices
        bias = None if group.bias is None else self._store_buffer(group.bias)
        return partial(_run_linear, group.matrices, bias, self._store_factors(group.lora))

    def _store_factors(self, factors: tuple[Tensor, Tensor] | None) -> tuple[Tensor, Tensor] | None:
        return factors and (self._store_buffer(factors[0]), self._store_buffer(factors[1]))

    def _store_buffer(self, value: Tensor) -> Tensor:
        previous = next(self._previous_buffers, None)
        self.buffers.append(previous.copy_(value) if previous is not None and previous.shape == value.shape else value)
        return self.buffers[-1]


def _run_linear(
    matrices: Sequence[Weights], bias: Tensor | None, lora: tuple[Tensor, Tensor] | None, inputs: Tensor
) -> Tensor:
    outputs = multiply_linear(inputs, matrices)
    if bias is not None:
        outputs += bias
    return outputs if lora is None else outputs.addmm_(torch.mm(inputs, lora[0].T), lora[1].T)


def _run_dense_mlp(
    project_gate_up: Callable[[Tensor], Tensor], project_down: Callable[[Tensor], Tensor], hidden: Tensor, _: object
) -> _Delta:
    gate, up = project_gate_up(hidden).chunk(2, dim=-1)
    return project_down(silu(gate).mul_(up)), None


def _run_moe(
    router: Any,
    multiply_gate_up: Callable[..., Tensor],
    multiply_down: Callable[..., Tensor],
    hidden: Tensor,
    is_active: Tensor | None,
) -> _Delta:
    logits = torch.mm(hidden, router.weight.T)
    expert_ids, routing_weights = select_experts(logits, is_active, router.top_k, router.norm_topk_prob)
    dispatch = dispatch_pairs(expert_ids, router.num_experts)
    return multiply_down(multiply_gate_up(hidden, dispatch=dispatch, gated=True), dispatch=dispatch), routing_weights
