"""One decode step, from token ids to sampled token ids, replayed as a CUDA graph where the forward pass allows it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from jacrl.models.inference.batch import DecodeBatch, ForwardPass, Row
from jacrl.models.inference.kv_cache import KVCache
from jacrl.models.inference.sampler import sample_tokens
from jacrl.models.sampling import Sampling

MAX_BURST_STEPS = 8
"""The most steps between two synchronizations with the host."""


class DecodeStep:
    """The device state of a batch of ``row_count`` rows. Each step leaves the next one's inputs on the device."""

    def __init__(self, row_count: int, sampling: Sampling, device: torch.device, graph_pool: Any = None) -> None:
        """With a ``graph_pool``, the first step is captured and every later one is replayed."""
        self.batch = DecodeBatch(row_count, device)
        self.logits = torch.empty(0)
        """The logits of the latest step."""
        self._sampling, self._graph_pool = sampling, graph_pool
        self._graph: tuple[torch.cuda.CUDAGraph, Tensor] | None = None
        self._step_index = torch.zeros(1, dtype=torch.int64, device=device)
        self._uniforms = torch.zeros(MAX_BURST_STEPS, row_count, dtype=torch.float64, device=device)
        self._tokens = torch.zeros_like(self._uniforms, dtype=torch.int64)
        self._log_probs = torch.zeros_like(self._uniforms, dtype=torch.float32)

    def run_burst(
        self, forward: ForwardPass, cache: KVCache, rows: Sequence[Row], uniforms_RS: NDArray[np.float64]
    ) -> tuple[list[list[int]], list[list[float]]]:
        """Run a step for each column of ``uniforms_RS``, and return each row's tokens and log-probabilities."""
        row_count, step_count = uniforms_RS.shape
        self.batch.load_rows(rows)
        self._step_index.zero_()
        self._uniforms[:step_count, :row_count] = torch.from_numpy(uniforms_RS).T
        for _ in range(step_count):
            if self._graph:
                self._graph[0].replay()
                self.logits = self._graph[1]
            else:
                self.logits = self.run_step(forward, cache)  # compiles the kernels, which a capture cannot do
                if self._graph_pool:
                    self._capture_graph(forward, cache)
            self.batch.step_count += 1
        return self._tokens[:step_count, :row_count].T.tolist(), self._log_probs[:step_count, :row_count].T.tolist()

    def run_step(self, forward: ForwardPass, cache: KVCache) -> Tensor:
        """Launch one step without synchronizing, and return its logits. This is the whole content of the graph."""
        logits = forward.decode(self.batch, cache)
        tokens, log_probs = sample_tokens(self._sampling, logits, self._uniforms.index_select(0, self._step_index)[0])
        self._tokens.index_copy_(0, self._step_index, tokens[None])
        self._log_probs.index_copy_(0, self._step_index, log_probs[None])
        torch.clamp(tokens, min=0, out=self.batch.tokens)
        self.batch.completion_lengths.add_(1)
        self._step_index.add_(1)
        return logits

    def _capture_graph(self, forward: ForwardPass, cache: KVCache) -> None:
        graph = torch.cuda.CUDAGraph()
        # thread_local: the data loader's thread may pin memory during the capture.
        with torch.cuda.graph(graph, pool=self._graph_pool, capture_error_mode="thread_local"):
            logits = self.run_step(forward, cache)
        self._graph = graph, logits
