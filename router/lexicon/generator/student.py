"""Fitting a vector to each row, so that the sum over a sentence points as the teacher's does."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from scipy import sparse

from router.lexicon.pieces import CONTINUES
from router.lexicon.table import DIMENSIONS, Words

# A row that makes up this share of all text starts at half length.
_COMMON = 0.001
_PIECE_LENGTH = 0.4
_PULL_TO_START = 1.0
# 0 would leave the axes as they are, and 0.5 would give all of them the same spread.
_WHITENING = 0.3
_ROUNDS, _STEPS = 3, 7
# The spacing of 16 even levels that best fits a normal distribution, in standard deviations.
_LEVEL_SPACING = 0.335
_LARGEST_SCALE = 63


def unit(vectors: Any) -> Any:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)


def bags(table: Words, texts: Iterable[str]) -> Any:
    """A sparse matrix of how often each text uses each row."""
    rows_of: dict[str, list[int]] = {}
    used, starts = [], [0]
    for text in texts:
        for word in table.words(text):
            if word not in rows_of:
                rows_of[word] = table.rows(word)
            used += rows_of[word]
        starts.append(len(used))
    shape = len(starts) - 1, len(table.scales)
    return sparse.csr_matrix((np.ones(len(used), np.float32), used, starts), shape=shape)


def fit(keys: list[str], alone: Any, counts: Any, taught: Any) -> Any:
    """`alone` is the teacher's vector of each row, and `taught` of each sentence in `counts`.

    Each source's mean is already taken from `taught`: it is that source's style, not a subject.
    """
    alone, taught = unit(alone - alone.mean(0)), unit(taught)
    sample = np.vstack([taught[::4], alone])
    axes = np.linalg.eigh(sample.T @ sample)[1][:, ::-1][:, :DIMENSIONS]
    shares = np.asarray(counts.sum(0)).ravel() / counts.sum()
    lengths = _COMMON / (_COMMON + shares)
    lengths *= [_PIECE_LENGTH if key.startswith(CONTINUES) else 1 for key in keys]
    vectors = start = (alone @ axes * lengths[:, None]).astype(np.float32)
    wanted = unit(taught @ axes)
    for _ in range(_ROUNDS):
        # Only a sum's direction matters, so each sentence is divided by its present length.
        present = np.maximum(np.linalg.norm(counts @ vectors, axis=1), 0.3)
        scaled = (sparse.diags(1 / present) @ counts).tocsr().astype(np.float32)
        vectors = _ridge(scaled, scaled.T @ wanted + _PULL_TO_START * start, vectors)
    return vectors


def _ridge(matrix: Any, right: Any, guess: Any) -> Any:
    """Conjugate gradients for every dimension at once, which SciPy's solvers do not offer."""
    transposed = matrix.T.tocsr()
    diagonal = np.asarray(matrix.multiply(matrix).sum(0)).T + _PULL_TO_START

    def applied(vectors: Any) -> Any:
        return transposed @ (matrix @ vectors) + _PULL_TO_START * vectors

    residual = right - applied(guess)
    direction = residual / diagonal
    size = (residual * direction).sum(0)
    for _ in range(_STEPS):
        moved = applied(direction)
        step = size / (direction * moved).sum(0)
        guess, residual = guess + step * direction, residual - step * moved
        earlier, size = size, (residual * residual / diagonal).sum(0)
        direction = residual / diagonal + size / earlier * direction
    return guess


def sharpened(vectors: Any, counts: Any, requests: Any) -> Any:
    """Without what all requests have in common, and with the finer distinctions counting more."""
    asking = unit(unit(requests @ vectors).mean(0))
    vectors = vectors - np.outer(vectors @ asking, asking)
    sample = unit(counts[::10] @ vectors)
    spreads, axes = np.linalg.eigh(sample.T @ sample)
    return vectors @ axes[:, 1:] * spreads[1:] ** -_WHITENING @ axes[:, 1:].T


def quantise(vectors: Any) -> tuple[bytes, bytes]:
    """Each row's scale, and its four-bit levels. A rotation first evens out the dimensions."""
    rotation = np.linalg.qr(np.random.default_rng(0).standard_normal((DIMENSIONS, DIMENSIONS)))[0]
    rotated = vectors @ rotation
    spacing = _LEVEL_SPACING * rotated.std(1)
    scale_unit = np.quantile(spacing, 0.999) / _LARGEST_SCALE
    scales = np.clip(np.round(spacing / scale_unit), 1, _LARGEST_SCALE)
    levels = np.clip(np.floor(rotated / (scales * scale_unit)[:, None]) + 8, 0, 15).astype(np.uint8)
    low, high = np.hsplit(levels, 2)
    return scales.astype(np.uint8).tobytes(), (low | high << 4).tobytes()
