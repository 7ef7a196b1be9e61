"""Compute the log-probabilities of a batch's completions in one pass over its prefix tree."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from jacrl.models.attention import clone_backbone, get_causal_lm
from jacrl.models.cpu import head
from jacrl.training.pass_memory import PassMemory
from jacrl.training.shared_prefix.prefix_tree import PrefixTree, Tokens


class Scores(NamedTuple):
    """For B rows of up to T completion tokens; zero where there is no token."""

    log_probs_BT: Tensor
    entropies_BT: Tensor | None
    aux_loss: Tensor | None


def remove_padding(ids_BT: Tensor, mask_BT: Tensor) -> list[Tokens]:
    """Return each row's unmasked tokens."""
    return [tuple(token for token in row if token >= 0) for row in ids_BT.masked_fill(mask_BT == 0, -1).tolist()]


def score_rows(
    wrapped_model: nn.Module,
    model: nn.Module,
    rows: Sequence[tuple[Tokens, Tokens] | None],
    width: int,
    temperature: float,
    *,
    aux_loss: bool = False,
    entropy_gradient: bool = False,
    use_triton: bool = False,
    memory: PassMemory | None = None,
) -> Scores:
    """Score each (prompt, completion); a row that is ``None`` scores zero.

    ``model`` has TRL's fused head, at ``temperature``. The pass calls ``wrapped_model``, the trainer's wrapper of
    ``model``, so that DDP records it.
    """
    causal_lm = get_causal_lm(model)
    scored_rows = [row for row in rows if row is not None]
    if not any(completion for _, completion in scored_rows):
        # There is nothing to score, but the other ranks and the optimizer still expect a gradient: zero.
        scored_rows.append(((0,), (0,)))
    tree = PrefixTree(scored_rows, causal_lm.device, use_triton)
    tokens_1N, positions_1N, counts_1N = torch.tensor([[tree.tokens], [tree.positions], [tree.row_counts]]).to(
        causal_lm.device
    )
    scored_at_S, labels_S = tokens_1N.new_tensor([tree.scored_at, tree.scored_tokens])

    def select_scored_nodes(_module: nn.Module, _inputs: Any, output: Any) -> None:
        output.last_hidden_state = output.last_hidden_state.index_select(1, scored_at_S)  # a prompt gets no logits

    backbone = clone_backbone(model, use_triton)
    backbone.register_forward_hook(select_scored_nodes)
    inputs = {"input_ids": tokens_1N, "position_ids": positions_1N, "attend": tree.attend, "use_cache": False}
    activation_context = memory.keep_activations(backbone, len(tree.tokens)) if memory else nullcontext()
    if head.supports_cpu_head(causal_lm.lm_head) and not (aux_loss or entropy_gradient):
        cpu_head = head.CpuHead(causal_lm.lm_head, labels_S, temperature)
        with activation_context, _replace_submodules(causal_lm, model=backbone, lm_head=cpu_head):
            (log_probs_1S, entropies_1S), router_loss = wrapped_model(**inputs).logits, None
    else:
        if aux_loss:  # the router's balancing loss takes the mask as each token's weight; nothing else reads it
            inputs |= {"output_router_logits": True, "attention_mask": counts_1N}
        with activation_context, _replace_submodules(causal_lm, model=backbone):
            output = wrapped_model(**inputs, shift_labels=labels_S[None], fused_lm_head=True)
        log_probs_1S, entropies_1S, router_loss = output.log_probs, output.entropy, output.aux_loss

    scores_of_row = iter(tree.scores_of_row)
    score_indices = [[] if row is None else next(scores_of_row) for row in rows]
    score_indices_BT = tokens_1N.new_tensor([indices + [-1] * (width - len(indices)) for indices in score_indices])

    def gather_by_row(values_1S: Tensor) -> Tensor:
        values_BT = values_1S[0].index_select(0, score_indices_BT.clamp(min=0).flatten()).view_as(score_indices_BT)
        return values_BT.masked_fill(score_indices_BT < 0, 0.0)

    return Scores(
        gather_by_row(log_probs_1S), None if entropies_1S is None else gather_by_row(entropies_1S), router_loss
    )


@contextmanager
def _replace_submodules(parent: nn.Module, **children: nn.Module) -> Iterator[None]:
    originals = {name: parent.get_submodule(name) for name in children}
    try:
        for name, child in children.items():
            parent.set_submodule(name, child)
        yield
    finally:
        for name, child in originals.items():
            parent.set_submodule(name, child)
