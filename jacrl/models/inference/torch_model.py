"""The inference forward pass in plain PyTorch, in few calls. It runs on a CPU, and on a GPU as the fallback.

Shapes: N tokens, H query heads, G key heads, D head size, S prompt slots.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import torch
from bitsandbytes.nn import Linear4bit
from torch import Tensor, nn
from torch.nn.functional import linear, rms_norm

from jacrl.models.attention import clone_backbone, compute_attention, get_causal_lm
from jacrl.models.inference.batch import DecodeBatch, PrefillBatch
from jacrl.models.inference.kv_cache import KVCache
from jacrl.models.inference.layer_weights import read_linear_group
from jacrl.models.torch_internals import attend_with_log_sums, build_packed_linear, can_pack

_Function = Callable[[Tensor], Tensor]
_Attend = Callable[[int, Tensor, Tensor, float], Tensor]  # layer, query_NHD, key_value_NG2D, scale
_MAX_PACKED_BYTES = 4 * 2**30  # packing allocates a second copy of the weights


class TorchModel:
    """Supports ``attention.ARCHITECTURES``, on a cloned backbone. A layer of an unknown type is called unchanged."""

    prefill_tokens = 2048

    def __init__(self, model: nn.Module) -> None:
        backbone, head = clone_backbone(model).eval(), get_causal_lm(model).get_output_embeddings()
        for module in backbone.modules():
            if isinstance(module, Linear4bit):
                module.train()  # in eval mode on a CPU it would repack its weights, and corrupt later gradients
        pack = sum(parameter.nbytes for parameter in model.parameters()) <= _MAX_PACKED_BYTES
        fuse = partial(_fuse_linear_layers, dtype=backbone.norm.weight.dtype, pack=pack)
        self._embed, self._rotary, self._norm = backbone.embed_tokens, backbone.rotary_emb, _bind_norm(backbone.norm)
        self._layers = [_Layer(layer, fuse) for layer in backbone.layers]
        self._head, self._head_count = fuse([head]), backbone.config.num_attention_heads

    def prefill(self, batch: PrefillBatch, cache: KVCache) -> Tensor:
        def attend(layer: int, query_NHD: Tensor, key_value_NG2D: Tensor, scale: float) -> Tensor:
            outputs = []
            for slot, span in batch.span_of_slot.items():
                cached_1G2TD = cache.prompts.layers[layer][slot : slot + 1, :, :, : span.stop - span.start]
                cached_1G2TD.copy_(key_value_NG2D[span].permute(1, 2, 0, 3))
                keys, values = cached_1G2TD.unbind(2)
                outputs.append(
                    compute_attention(query_NHD[span].transpose(0, 1)[None], keys, values, scale)[0].transpose(0, 1)
                )
            return torch.cat(outputs)

        return self._head(self._run_layers(batch.tokens, batch.positions, attend)[batch.last_tokens])

    def decode(self, batch: DecodeBatch, cache: KVCache) -> Tensor:
        attend = _DecodeAttention(batch, cache, self._head_count)
        return self._head(self._run_layers(batch.tokens, batch.prompt_lengths + batch.completion_lengths, attend))

    def _run_layers(self, tokens_N: Tensor, positions_N: Tensor, attend: _Attend) -> Tensor:
        hidden = self._embed(tokens_N)
        cos_N1D, sin_N1D = (part[0, :, None] for part in self._rotary(hidden, positions_N[None]))
        sin_N1D[..., : sin_N1D.shape[-1] // 2] *= -1  # with this sign, a roll equals rotating the halves
        for layer in self._layers:
            hidden = layer(hidden, cos_N1D, sin_N1D, attend)
        return self._norm(hidden)


class _DecodeAttention:
    """One step's attention: a prompt is read once for all its rows, and the result is merged with each completion's."""

    def __init__(self, batch: DecodeBatch, cache: KVCache, head_count: int) -> None:
        self._batch, self._cache = batch, cache
        example = cache.prompts.layers[0]
        key_head_count, device = example.shape[1], example.device
        rows_of_slot: list[list[int]] = [[] for _ in range(max(row.prompt_slot for row in batch.rows) + 1)]
        for index, row in enumerate(batch.rows):
            rows_of_slot[row.prompt_slot].append(index)
        # The prompts' queries form a (slot, key head, row of the slot, query head) grid, padded with row 0.
        width = max(map(len, rows_of_slot))
        grid_SW = torch.tensor([rows + [0] * (width - len(rows)) for rows in rows_of_slot])
        cells_N2 = torch.tensor(
            [(row.prompt_slot, rows_of_slot[row.prompt_slot].index(index)) for index, row in enumerate(batch.rows)]
        )
        heads = torch.arange(len(batch.rows) * head_count).view(len(batch.rows), key_head_count, -1)
        to_grid = heads[grid_SW].transpose(1, 2)
        from_grid = torch.arange(to_grid.numel()).view(to_grid.shape)[cells_N2[:, 0], :, cells_N2[:, 1]]
        self._to_grid, self._from_grid = to_grid.flatten().to(device), from_grid.flatten().to(device)

        def build_bias(lengths: list[int]) -> Tensor:
            is_masked = torch.arange(max(lengths)) >= torch.tensor(lengths)[:, None, None, None]
            return torch.where(is_masked, -torch.inf, 0.0).to(example)

        self._prompt_bias = build_bias([batch.rows[rows[0]].prompt_length if rows else 1 for rows in rows_of_slot])
        self._completion_bias = build_bias([row.completion_length + batch.step_count + 1 for row in batch.rows])

    def __call__(self, layer: int, query_NHD: Tensor, key_value_NG2D: Tensor, scale: float) -> Tensor:
        prompts, completions = self._cache.prompts.layers[layer], self._cache.completions.layers[layer]
        completions[self._batch.completion_slots, :, :, self._batch.completion_lengths] = key_value_NG2D

        def attend(queries: Tensor, cached: Tensor, bias: Tensor) -> tuple[Tensor, Tensor]:
            keys, values = cached[: len(bias), :, :, : bias.shape[-1]].unbind(2)
            grouped = queries.view(*keys.shape[:2], -1, queries.shape[-1])
            outputs, log_sums = attend_with_log_sums(grouped, keys, values, bias, scale)
            return outputs.reshape(queries.shape), log_sums.reshape(-1, 1)

        queries = query_NHD.reshape(-1, query_NHD.shape[-1])
        from_completion, completion_log_sums = attend(queries, completions, self._completion_bias)
        from_prompt, prompt_log_sums = attend(queries.index_select(0, self._to_grid), prompts, self._prompt_bias)
        prompt_weight = prompt_log_sums.index_select(0, self._from_grid).sub_(completion_log_sums).sigmoid_()
        merged = from_completion.float().lerp_(from_prompt.index_select(0, self._from_grid).float(), prompt_weight)
        return merged.to(query_NHD.dtype).view(query_NHD.shape)


class _Layer:
    def __init__(self, layer: Any, fuse: Callable[[Sequence[nn.Module]], _Function]) -> None:
        block, mlp = layer.self_attn, layer.mlp
        self._index, self._head_size, self._scale = block.layer_idx, block.head_dim, block.scaling
        self._head_counts = [block.config.num_attention_heads, block.config.num_key_value_heads]
        self._attention_norm = _bind_norm(layer.input_layernorm)
        self._mlp_norm = _bind_norm(layer.post_attention_layernorm)
        self._head_norms = [_bind_norm(block.q_norm), _bind_norm(block.k_norm)] if hasattr(block, "q_norm") else []
        self._qkv, self._output = fuse([block.q_proj, block.k_proj, block.v_proj]), fuse([block.o_proj])
        self._mlp: _Function = lambda hidden: mlp(hidden[None])[0]
        if hasattr(mlp, "gate_proj"):
            self._mlp = partial(_run_dense_mlp, fuse([mlp.gate_proj, mlp.up_proj]), mlp.act_fn, fuse([mlp.down_proj]))

    def __call__(self, hidden: Tensor, cos_N1D: Tensor, sin_N1D: Tensor, attend: _Attend) -> Tensor:
        projected = self._qkv(self._attention_norm(hidden)).view(len(hidden), -1, self._head_size)
        query_key, value = projected.tensor_split([sum(self._head_counts)], dim=1)
        if self._head_norms:
            parts = query_key.split_with_sizes(self._head_counts, dim=1)
            query_key = torch.cat([norm(part) for norm, part in zip(self._head_norms, parts, strict=True)], dim=1)
        query_key = (query_key * cos_N1D).addcmul_(query_key.roll(self._head_size // 2, dims=-1), sin_N1D)
        query, key = query_key.split_with_sizes(self._head_counts, dim=1)
        attended = attend(self._index, query, torch.stack([key, value], dim=2), self._scale)
        hidden = hidden + self._output(attended.flatten(1))
        return hidden + self._mlp(self._mlp_norm(hidden))


def _bind_norm(norm: Any) -> _Function:
    return partial(rms_norm, normalized_shape=norm.weight.shape, weight=norm.weight, eps=norm.variance_epsilon)


def _run_dense_mlp(gate_up: _Function, activation: _Function, down: _Function, hidden: Tensor) -> Tensor:
    gate, up = gate_up(hidden).chunk(2, dim=-1)
    return down(activation(gate).mul_(up))


def _fuse_linear_layers(layers: Sequence[nn.Module], dtype: torch.dtype, pack: bool) -> _Function:
    """Return the concatenated outputs of ``layers`` as a function. LoRA's A factor is more rows of the same product."""
    group = read_linear_group(layers, dtype)
    if group is None or any(matrix.values.dtype != dtype for matrix in group.matrices):
        return _concatenate_outputs(layers)
    weights, bias = [matrix.values for matrix in group.matrices], group.bias
    if group.lora:
        weights.append(group.lora[0])
        bias = None if bias is None else torch.cat([bias, bias.new_zeros(len(group.lora[0]))])
    if pack and can_pack(weights[0]):
        multiply = build_packed_linear(weights, bias)
    else:
        biases = [None] * len(weights) if bias is None else bias.split([len(weight) for weight in weights])
        multiply = _concatenate_outputs(
            [partial(linear, weight=w, bias=b) for w, b in zip(weights, biases, strict=True)]
        )
    if not group.lora:
        return multiply
    sizes, b_RO = list(group.lora[1].shape), group.lora[1].T.contiguous()

    def multiply_with_lora(inputs: Tensor) -> Tensor:
        outputs, reduced = multiply(inputs).split_with_sizes(sizes, dim=1)
        return torch.addmm(outputs, reduced, b_RO)

    return multiply_with_lora


def _concatenate_outputs(functions: Sequence[_Function]) -> _Function:
    if len(functions) == 1:
        return functions[0]
    return lambda inputs: torch.cat([function(inputs) for function in functions], dim=-1)
