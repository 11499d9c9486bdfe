"""The settings, and the five parts of a rule's score."""

import math
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from router.catalog.entry import Entry
from router.index.fields import BODY, DESCRIPTION, NAME, TAGS
from router.model.explanation import DECIMALS
from router.model.settings import Settings, setting

FIELDS = (NAME, DESCRIPTION, BODY, TAGS)
# The weights of the cosine and of the share of terms found.
TEXT_WEIGHTS = {"hybrid": (0.65, 0.35), "semantic": (1.0, 0.0), "keyword": (0.0, 1.0)}
PRIORITY_WEIGHT = 0.2
RECENCY_WEIGHT = 0.12
RECENCY_DAYS = 21
LENGTH_WEIGHT = -0.08
LENGTH_TOKENS = 800
LENGTH_CAP = 0.6


@dataclass(frozen=True)
class RulesSettings(Settings):
    """Whether to route at all, how to compare text, and how many rules to keep (0: all)."""

    enabled: bool = setting(True)
    mode: str = setting("hybrid", choices=tuple(TEXT_WEIGHTS))
    top_k: int = setting(5)
    min_score: float = setting(0.2)


class Parts(NamedTuple):
    """A number for each part of the score: its measure, its weight, or the two multiplied."""

    semantic: float
    keyword: float
    priority: float
    recency: float
    length: float


def part_weights(settings: RulesSettings) -> Parts:
    """With routing off, priority is all that counts."""
    if not settings.enabled:
        return Parts(0.0, 0.0, PRIORITY_WEIGHT, 0.0, 0.0)
    return Parts(*TEXT_WEIGHTS[settings.mode], PRIORITY_WEIGHT, RECENCY_WEIGHT, LENGTH_WEIGHT)


def age_in_days(entry: Entry, now: datetime) -> float | None:
    """Days since `updated`, where a future date counts as today; None if undated."""
    return None if entry.updated is None else max((now - entry.updated).total_seconds(), 0) / 86_400


def standing(priority: float, days: float | None, tokens: int) -> tuple[float, float, float]:
    """The measures of priority, recency and length, which no query changes."""
    return (
        (6 - priority) / 5,
        0.0 if days is None else math.exp(-days / RECENCY_DAYS),
        min(tokens / LENGTH_TOKENS, LENGTH_CAP),
    )


def most_boost(entry: Entry) -> float:
    """The most that priority, recency and length can add to a rule's score, on any day."""
    priority, recency, _ = standing(entry.priority, 0 if entry.updated else None, 0)
    return PRIORITY_WEIGHT * priority + RECENCY_WEIGHT * recency


def score_of(measures: Parts, weights: Parts) -> float:
    """Each measure times its weight, rounded step for step as the explanation is."""
    weighed = zip(measures, weights, strict=True)
    points = [round(round(measure, DECIMALS) * weight, DECIMALS) for measure, weight in weighed]
    return round(math.fsum(points), DECIMALS)
