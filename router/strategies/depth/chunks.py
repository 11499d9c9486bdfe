"""Candidates bucketed by time, and each bucket scored on five parts."""

import math
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import NamedTuple

from router.strategies.depth.evidence import Evidence
from router.strategies.depth.walk import PLACES

PARTS = ("coverage", "density", "causal", "centrality", "recency")
UNDATED = "undated"
_DAY = timedelta(days=1)


class Chunk(NamedTuple):
    """`start` is an ISO date or hour, or `UNDATED`. `points` are each part's, after its weight."""

    start: str
    positions: list[int]
    score: float
    points: dict[str, float]


def chunk_size(evidence: Evidence, candidates: Collection[int]) -> str:
    """Hourly for a short stretch, weekly for a span, else daily."""
    settings, window = evidence.settings, evidence.profile.window
    if settings.chunk_size != "auto":
        return settings.chunk_size
    dates = window[:2] if window else [evidence.network.entries[p].created for p in candidates]
    moments = [moment for moment in dates if moment]
    if moments and (max(moments) - min(moments)) / _DAY < settings.hourly_under_days:
        return "hourly"
    return "weekly" if "time_span" in evidence.profile.markers else "daily"


def score_chunks(
    evidence: Evidence, candidates: Collection[int], size: str, now: datetime
) -> list[Chunk]:
    """Every chunk, best first; the earlier wins a tie."""
    network, settings = evidence.network, evidence.settings
    buckets: dict[str, list[int]] = {}
    for position in candidates:
        buckets.setdefault(_start(network.entries[position].created, size), []).append(position)
    causes, near = network.causes(set(candidates)), evidence.strengths["neighbour"]
    weights = tuple(getattr(settings, f"{part}_weight") for part in PARTS)
    asked = len(evidence.profile.entity_types) or 1
    chunks = []
    for start, members in buckets.items():
        covered = {name for position in members for name in evidence.named.get(position, ())}
        newest = max(filter(None, [network.entries[p].created for p in members]), default=None)
        age = math.inf if newest is None else max((now - newest) / _DAY, 0)
        parts = (
            (len(covered) + (not evidence.during.isdisjoint(members))) / asked,
            len(evidence.named.keys() & members) / len(members),
            len(causes.intersection(members)) / len(members),
            math.fsum([near.get(position, 0) for position in members]) / len(members),
            0.5 ** (age / settings.recency_half_life_days),
        )
        weighed = zip(PARTS, parts, weights, strict=True)
        points = {name: round(part * weight, PLACES) for name, part, weight in weighed}
        chunks.append(Chunk(start, members, round(math.fsum(points.values()), PLACES), points))
    return sorted(chunks, key=lambda chunk: (-chunk.score, chunk.start))


def _start(created: datetime | None, size: str) -> str:
    if created is None:
        return UNDATED
    if size == "hourly":
        return created.isoformat()[:13] + ":00Z"
    day = created.date()
    return (day - day.weekday() * _DAY if size == "weekly" else day).isoformat()
