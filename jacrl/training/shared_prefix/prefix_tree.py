"""Pack (prompt, completion) rows into one token sequence in which each common prefix appears once."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import batched

import torch
from torch import Tensor

from jacrl.models.attention import Attend, build_attention_bias, compute_attention

Tokens = tuple[int, ...]
_MIN_BLOCK_SIZE = 128


@dataclass
class _Block:
    """Consecutive nodes that attend in one call. Without ``key_nodes_K`` they are a prompt, with causal attention."""

    size: int
    key_nodes_K: Tensor | None = None
    """The nodes that any node of the block attends to."""
    is_visible_1TK: Tensor | None = None
    """The attention mask over ``key_nodes_K``."""
    bias: Tensor | None = None


class PrefixTree:
    """Stores each prompt once, and each distinct prefix of its completions once.

    A *node* is a token of the packed sequence. A completion's token is *scored* at its parent node.
    """

    def __init__(self, rows: Sequence[tuple[Tokens, Tokens]], device: torch.device, use_triton: bool = False) -> None:
        self.tokens: list[int] = []
        self.positions: list[int] = []
        self.row_counts: list[int] = []
        """For each node, the number of rows that contain it."""
        self.scored_at: list[int] = []
        self.scored_tokens: list[int] = []
        self.scores_of_row: list[list[int]] = [[] for _ in rows]
        """For each token of each row's completion, its index in ``scored_at`` and ``scored_tokens``."""
        self._last_descendants: list[int] = []
        """A node's descendants are the nodes that follow it, up to this one."""
        self._blocks: list[_Block] = []
        completions_of_prompt: dict[Tokens, list[tuple[Tokens, int]]] = {}
        for row, (prompt, completion) in enumerate(rows):
            completions_of_prompt.setdefault(prompt, []).append((completion, row))
        for prompt, completions in completions_of_prompt.items():
            first_node = len(self.tokens)
            self._add_group(prompt, sorted(completions))
            if not use_triton:
                self._add_blocks(first_node, len(prompt), max(len(completion) for completion, _ in completions), device)
        self._attend_with_triton = _bind_triton_attention(self._last_descendants, device) if use_triton else None

    def _add_group(self, prompt: Tokens, completions: list[tuple[Tokens, int]]) -> None:
        self.tokens += prompt
        self.positions += range(len(prompt))
        self.row_counts += [len(completions)] * len(prompt)
        root, first_score = len(self.tokens) - 1, len(self.scored_at)
        children: dict[tuple[int, int], int] = {}
        last_descendant: dict[int, int] = {}
        for completion, row in completions:
            node, path = root, []
            for position, token in enumerate(completion, len(prompt)):
                if (node, token) not in children:
                    children[node, token] = len(self.tokens)
                    self.tokens.append(token)
                    self.positions.append(position)
                    self.row_counts.append(0)
                    self.scored_at.append(node)
                    self.scored_tokens.append(token)
                node = children[node, token]
                self.row_counts[node] += 1
                path.append(node)
            last_descendant.update(dict.fromkeys(path, node))
            self.scores_of_row[row] = [first_score + node - root - 1 for node in path]
        self._last_descendants += [len(self.tokens) - 1] * len(prompt)
        self._last_descendants += [last_descendant[node] for node in range(root + 1, len(self.tokens))]

    def _add_blocks(
        self, first_node: int, prompt_length: int, max_completion_length: int, device: torch.device
    ) -> None:
        self._blocks.append(_Block(prompt_length))
        # Of the nodes before it, a block attends only to the prompt and the ancestors of its first node. Blocks of
        # about one completion keep the work and the masks linear in the size of the group.
        nodes_N, last_N = torch.arange(first_node, len(self.tokens)), torch.tensor(self._last_descendants[first_node:])
        completion_nodes = range(first_node + prompt_length, len(self.tokens))
        for block in batched(completion_nodes, max(_MIN_BLOCK_SIZE, max_completion_length)):
            is_key_N = (nodes_N <= block[-1]) & (block[0] <= last_N)
            key_nodes_K, last_K = nodes_N[is_key_N].to(device), last_N[is_key_N].to(device)
            block_T1 = key_nodes_K[-len(block) :, None]
            self._blocks.append(
                _Block(len(block), key_nodes_K, ((key_nodes_K <= block_T1) & (block_T1 <= last_K))[None])
            )

    def attend(self, layer: int, query_HND: Tensor, key_GND: Tensor, value_GND: Tensor, scale: float) -> Tensor:
        """Compute attention in which each node attends to itself and its ancestors."""
        if self._attend_with_triton:
            return self._attend_with_triton(layer, query_HND, key_GND, value_GND, scale)
        sizes = [block.size for block in self._blocks]
        key_value_N2GD = torch.stack([key_GND.transpose(0, 1), value_GND.transpose(0, 1)], dim=1)
        outputs = []
        for block, query, block_key_values in zip(
            self._blocks, query_HND.split(sizes, 1), key_value_N2GD.split(sizes), strict=True
        ):
            key_values = (
                block_key_values if block.key_nodes_K is None else key_value_N2GD.index_select(0, block.key_nodes_K)
            )
            if block.bias is None and block.is_visible_1TK is not None:
                block.bias = build_attention_bias(block.is_visible_1TK, query_HND, key_GND)
            key, value = key_values.permute(1, 2, 0, 3).chunk(2)
            outputs.append(compute_attention(query[None], key, value, scale, block.bias).squeeze(0).transpose(0, 1))
        return torch.cat(outputs)


def _bind_triton_attention(last_descendants: Sequence[int], device: torch.device) -> Attend:
    from jacrl.models.kernels.tree_attention import TreeMask, attend_in_tree

    mask = TreeMask(last_descendants, device)

    def attend(layer: int, query_HND: Tensor, key_GND: Tensor, value_GND: Tensor, scale: float) -> Tensor:
        query, key, value = (states.transpose(0, 1) for states in (query_HND, key_GND, value_GND))
        return attend_in_tree(query, key, value, mask, scale)

    return attend
