"""Fitting the model that tells conversation from a request: a logistic regression."""

import struct
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from router.lexicon.generator.corpus import listed
from router.lexicon.table import Words

# How freely a word may differ from what its vector suggests, and how freely the whole may fit.
_OWN_PART = 0.5
_FREEDOM = 6.0


def examples() -> tuple[list[str], Any]:
    """Every line to learn from, and whether each is conversation."""
    turns = listed("conversation.txt")
    texts = turns + listed("requests.txt")
    return texts, np.arange(len(texts)) < len(turns)


def fit_talk(table: Words, vectors: Any) -> tuple[bytes, bytes]:
    """Each row's part in the log odds, and the constants that `weighted.conversation` reads."""
    texts, is_conversation = examples()
    scales = np.frombuffer(table.scales, np.uint8)
    typical = float(np.median(scales))
    vectors = vectors / np.linalg.norm(vectors, axis=1, keepdims=True) * scales[:, None]
    shares, shape = features(table, texts)
    by_vector = shares @ vectors
    inputs = sparse.hstack([by_vector, shares * (_OWN_PART * typical), shape], format="csr")
    model = LogisticRegression(C=_FREEDOM, max_iter=2_000, class_weight="balanced")
    found = model.fit(inputs, is_conversation).coef_[0]
    dimensions = vectors.shape[1]
    by_row = vectors @ found[:dimensions] + found[dimensions:-2] * _OWN_PART * typical
    by_talk = np.abs(by_row).max() / 127
    constants = struct.pack("<4d", by_talk, *found[-2:], model.intercept_[0])
    return np.round(by_row / by_talk).astype(np.int8).tobytes(), constants


def features(table: Words, texts: list[str]) -> tuple[Any, Any]:
    """Each text's rows over its length, then the root of that length and its longest word's."""
    shares = sparse.lil_matrix((len(texts), len(table.scales)))
    shape = np.zeros((len(texts), 2))
    for number, text in enumerate(texts):
        rows = {word: table.rows(word) for word in table.words(text)}
        sizes = np.array([0, *(table.facts(word).size for word in rows)])
        length = np.linalg.norm(sizes) or 1
        for found in rows.values():
            if len(found) == 1:
                shares[number, found[0]] += 1 / length
        shape[number] = np.sqrt(length), sizes.max()
    return shares.tocsr(), shape
