"""The weights, and PostgreSQL's `ts_rank` for OR queries in whole billionths."""

import math
from dataclasses import dataclass

from router.model.explanation import DECIMALS
from router.model.settings import Settings, setting

UNIT: int = 10**DECIMALS
# 1 + 1/4 + 1/9 + ... is pi^2/6, so no number of repeats takes a term's rank past 1.
SATURATION = round(6 / (math.pi * math.pi), DECIMALS)


@dataclass(frozen=True)
class ScopedSettings(Settings):
    """The weights of a card's two fields and three scopes, and the thresholds."""

    title_weight: float = setting(1.0, low=0.01, high=1)
    body_weight: float = setting(0.4, low=0.01, high=1)
    own_weight: float = setting(1.0, high=1)
    database_weight: float = setting(0.6, high=1)
    general_weight: float = setting(0.3, high=1)
    min_rank: float = setting(0.10, high=1)
    min_likeness: float = setting(0.5, high=1)
    min_similarity: float = setting(0.5, low=0.1, high=1)


def occurrence_points(weight: float, earlier: int, count: int) -> int:
    """What `count` occurrences add after `earlier` ones: the k-th adds weight / k^2."""
    shares = (1 / (k * k) for k in range(earlier + 1, earlier + count + 1))
    return round(weight * math.fsum(shares) * UNIT)


def term_points(settings: ScopedSettings, in_title: int, in_body: int) -> tuple[int, int]:
    """A term's points from the title, and from the body, whose occurrences come after."""
    return (
        occurrence_points(settings.title_weight, 0, in_title),
        occurrence_points(settings.body_weight, in_title, in_body),
    )


def score_of(points: int, term_count: int, scope_weight: float = 1) -> float:
    """Rank times scope weight, rounded step for step as the explanation is."""
    share = round(1 / term_count, DECIMALS)
    return round(points / UNIT * SATURATION * share * round(scope_weight, DECIMALS), DECIMALS)
