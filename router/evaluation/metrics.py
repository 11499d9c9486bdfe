"""Ranking measures with binary relevance, as trec_eval defines them."""

import math
from collections.abc import Collection, Iterable, Sequence


def ndcg(ranked: Sequence[str], relevant: Collection[str], k: int) -> float:
    """Discounted gain of the top `k` over the best possible (Järvelin and Kekäläinen, 2002)."""
    gained = (1 / math.log2(place + 2) for place, slug in enumerate(ranked[:k]) if slug in relevant)
    possible = (1 / math.log2(place + 2) for place in range(min(k, len(relevant))))
    return math.fsum(gained) / math.fsum(possible)


def recall(ranked: Sequence[str], relevant: Collection[str], k: int) -> float:
    """The share of the relevant entries that are in the top `k`."""
    return sum(slug in relevant for slug in ranked[:k]) / len(relevant)


def reciprocal_rank(ranked: Sequence[str], relevant: Collection[str]) -> float:
    """One over the place of the first relevant entry, or 0."""
    return next((1 / place for place, slug in enumerate(ranked, 1) if slug in relevant), 0.0)


def mean(numbers: Iterable[float]) -> float | None:
    """The mean to four places, or None of nothing."""
    listed = list(numbers)
    return round(math.fsum(listed) / len(listed), 4) if listed else None
