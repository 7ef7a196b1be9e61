"""A frozen head's log-probabilities on a CPU, where TRL's fused head has no kernel and takes half of the update."""

import torch
from torch import Tensor, nn
from torch.nn.functional import linear

from jacrl.models.torch_internals import is_patched

_LOGITS_PER_TILE = 2**22  # small enough to fit in the CPU cache


def supports_cpu_head(head: nn.Module) -> bool:
    """Return whether `CpuHead` can replace ``head``."""
    if type(head) is not nn.Linear or is_patched(head):
        return False
    return head.weight.is_cpu and not head.weight.requires_grad and head.bias is None


class CpuHead(nn.Module):
    """Maps hidden states (1, S, D) to (2, 1, S): each label's log-probability, and an entropy that has no gradient."""

    def __init__(self, head: nn.Linear, labels_S: Tensor, temperature: float) -> None:
        super().__init__()
        self.weight_VD, self.labels_S, self.temperature = head.weight.detach(), labels_S, temperature

    def forward(self, hidden_1SD: Tensor) -> Tensor:
        hidden_SD, tile_size = hidden_1SD.squeeze(0), max(1, _LOGITS_PER_TILE // len(self.weight_VD))
        tiles = zip(hidden_SD.detach().split(tile_size), self.labels_S[:, None].split(tile_size), strict=True)
        tile_outputs = [self._score_tile(*tile, with_gradient=hidden_SD.requires_grad) for tile in tiles]
        log_probs_S, entropies_S, gradients_SD = map(torch.cat, zip(*tile_outputs, strict=True))
        # This term is zero and has the gradient gradients_SD, so the backward pass needs no logits.
        log_probs_S = log_probs_S + ((hidden_SD - hidden_SD.detach()).float() * gradients_SD).sum(dim=-1)
        return torch.stack([log_probs_S, entropies_S])[:, None]

    def _score_tile(self, hidden_TD: Tensor, labels_T1: Tensor, with_gradient: bool) -> tuple[Tensor, Tensor, Tensor]:
        log_probs_TV = linear(hidden_TD, self.weight_VD).float().div_(self.temperature).log_softmax(dim=-1)
        label_log_probs_T, probs_TV = log_probs_TV.gather(1, labels_T1)[:, 0], log_probs_TV.exp()
        entropies_T = -log_probs_TV.mul_(probs_TV).sum(dim=-1)
        if not with_gradient:
            return label_log_probs_T, entropies_T, torch.zeros_like(hidden_TD)
        # The label's 1 - p is summed from the other tokens, which avoids cancellation when p is near 1.
        complement_T1 = probs_TV.scatter_(1, labels_T1, 0).sum(dim=-1, keepdim=True)
        gradients_TD = probs_TV.scatter_(1, labels_T1, -complement_T1).to(self.weight_VD.dtype) @ self.weight_VD
        return label_log_probs_T, entropies_T, gradients_TD.float() / -self.temperature
