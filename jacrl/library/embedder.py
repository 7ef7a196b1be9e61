"""MiniLM sentence embeddings on ONNX Runtime, because importing torch takes many times as long as a search."""

import os
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from tokenizers import Tokenizer

from jacrl.errors import JacrlError

MODEL = "Xenova/all-MiniLM-L6-v2"  # sentence-transformers' model of that name, in fp32
MAX_TOKENS = 128
_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"  # the gates are calibrated on it
_EMBEDDING_SIZE = 384
_BATCH_SIZE = 64


def embed_texts(texts: Sequence[str]) -> NDArray[np.float32]:
    """Return a unit vector for each of ``texts``, mean-pooled over tokens as in the model's training."""
    tokenizer, model = _load_model()
    sums_TD = np.empty((len(texts), _EMBEDDING_SIZE), np.float32)
    rows_by_length = sorted(range(len(texts)), key=lambda row: len(texts[row]))
    for start in range(0, len(texts), _BATCH_SIZE):
        rows = rows_by_length[start : start + _BATCH_SIZE]
        encodings = tokenizer.encode_batch([texts[row] for row in rows])
        ids_BL = np.array([encoding.ids for encoding in encodings])
        mask_BL = np.array([encoding.attention_mask for encoding in encodings])
        inputs = {"input_ids": ids_BL, "attention_mask": mask_BL, "token_type_ids": np.zeros_like(ids_BL)}
        sums_TD[rows] = (model.run(["last_hidden_state"], inputs)[0] * mask_BL[..., None]).sum(axis=1)
    return normalize_vectors(sums_TD)


def normalize_vectors(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


@cache
def _load_model() -> tuple[Tokenizer, Any]:
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # otherwise the import sends telemetry to Microsoft
    import onnxruntime

    try:
        tokenizer_path, model_path = (
            hf_hub_download(MODEL, name, revision=_REVISION) for name in ("tokenizer.json", "onnx/model.onnx")
        )
    except OSError as error:
        cause = str(error).partition("\n")[0]
        raise JacrlError(f"cannot load {MODEL} ({cause}); run one search with access to the model hub") from None
    tokenizer = Tokenizer.from_file(tokenizer_path)
    tokenizer.enable_padding()
    tokenizer.enable_truncation(MAX_TOKENS)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # more threads would busy-wait and compete with the trainer's
    # Always use the CPU, so that a prompt does not depend on the hardware that built it.
    return tokenizer, onnxruntime.InferenceSession(model_path, options, providers=["CPUExecutionProvider"])
