"""Embedding similarity, and the on-disk cache of phrase vectors."""

import hashlib
import io
import zipfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from jacrl.io.files import get_cache_directory, write_atomic
from jacrl.library.embedder import MODEL, embed_texts, normalize_vectors

FORMAT_VERSION = 1


class SemanticScorer:
    """Scores each API by the mean cosine similarity to its nearest phrase, its centroid and the library's centroid.

    The last term is equal for every API. It separates a loose paraphrase from a chance match of an unrelated query.
    """

    def __init__(self, phrases: Sequence[Sequence[str]], cache_name: str) -> None:
        self._phrase_offsets = np.cumsum([0, *map(len, phrases)])[:-1]
        self._phrases_PD = _embed_with_cache([phrase for group in phrases for phrase in group], cache_name)
        sums_AD = np.add.reduceat(self._phrases_PD, self._phrase_offsets)
        self._centroids_AD = normalize_vectors(sums_AD) + normalize_vectors(sums_AD.sum(axis=0))

    def compute_similarities(self, query: str) -> NDArray[np.float32]:
        """Return the similarity of ``query`` to each API, from 0 to 1."""
        query_D = embed_texts([query])[0]
        # Not `@`: BLAS would start its own threads, which compete with torch's for the cores.
        nearest_A = np.maximum.reduceat(np.einsum("pd,d->p", self._phrases_PD, query_D), self._phrase_offsets)
        return np.asarray((nearest_A + np.einsum("ad,d->a", self._centroids_AD, query_D)) / 3).clip(0, 1)


def _embed_with_cache(phrases: list[str], cache_name: str) -> NDArray[np.float32]:
    """Return the vectors of ``phrases``, embedding only cache misses, so an edited alias costs one embedding."""
    path = get_cache_directory() / "library" / f"vectors-{cache_name}-v{FORMAT_VERSION}.npz"
    keys = [hashlib.sha256(f"{MODEL}\n{phrase}".encode()).hexdigest()[:24] for phrase in phrases]
    cache = _read_vectors(path)
    if missing := {key: phrase for key, phrase in zip(keys, phrases, strict=True) if key not in cache}:
        cache.update(zip(missing, embed_texts(list(missing.values())), strict=True))
        buffer = io.BytesIO()
        np.savez(buffer, keys=list(cache), vectors=np.stack(list(cache.values())))
        write_atomic(path, buffer.getvalue())
    return np.stack([cache[key] for key in keys])


def _read_vectors(path: Path) -> dict[str, NDArray[np.float32]]:
    try:
        with np.load(path) as archive:
            return dict(zip(archive["keys"].tolist(), archive["vectors"], strict=True))
    except (OSError, EOFError, ValueError, KeyError, zipfile.BadZipFile):
        return {}
