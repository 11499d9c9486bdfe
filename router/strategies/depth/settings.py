"""Every weight and threshold of the depth strategy, on top of weighted's."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from router.basics.errors import RouteError, describe, did_you_mean
from router.catalog.entry import Entry
from router.model.settings import setting
from router.strategies.depth.cues import INTENTS, MARKERS, Cues
from router.strategies.depth.limiter import UpgradeLimiter
from router.strategies.weighted import WeightedSettings

Reranker = Callable[[str, Sequence[Entry]], Iterable[float]]

_DEFAULT_CUES = Cues()
_HEAVIEST = 100


@dataclass(frozen=True)
class DepthSettings(WeightedSettings):
    """`reranker(problem, entries)` returns a score for each entry, higher for better."""

    # The gate, in hundredths.
    mode: str = setting("auto", choices=("auto", "fast", "deep"))
    system2_threshold: int = setting(70, high=100)
    causal_points: int = setting(35, high=100)
    relational_points: int = setting(20, high=100)
    exploratory_points: int = setting(20, high=100)
    temporal_points: int = setting(10, high=100)
    unclear_points: int = setting(15, high=100)
    multi_hop_points: int = setting(25, high=100)
    time_span_points: int = setting(20, high=100)
    causal_chain_points: int = setting(25, high=100)
    aggregation_points: int = setting(30, high=100)
    comparison_points: int = setting(15, high=100)
    many_entities_points: int = setting(10, high=100)
    many_types_points: int = setting(5, high=100)
    low_intent_confidence: float = setting(0.4, high=1)
    many_entities: int = setting(3, low=1)
    many_types: int = setting(2, low=1)
    cues: Cues = field(default=_DEFAULT_CUES, repr=False)

    # The upgrade from fast to deep.
    upgrade_confidence: float = setting(0.4, high=1)
    upgrade_rows: int = setting(3)
    upgrade_gap: float = setting(0.2, high=1)
    limiter: UpgradeLimiter | None = None

    # Candidates.
    max_candidates: int = setting(500, low=1)
    max_text_candidates: int = setting(200)
    max_hops: int = setting(3, high=8)
    rare_degree: int = setting(10, low=1)
    hub_discount: float = setting(0.15, high=1)
    generic_share: float = setting(0.25, high=1)
    far_strength: float = setting(0.8, high=1)
    min_reach: float = setting(0.1, high=1)
    text_leads: int = setting(3, high=20)

    # Time chunks.
    chunk_size: str = setting("auto", choices=("auto", "hourly", "daily", "weekly"))
    hourly_under_days: float = setting(7.0)
    max_chunks: int = setting(5, low=1)
    coverage_weight: float = setting(0.30, high=1)
    density_weight: float = setting(0.20, high=1)
    causal_weight: float = setting(0.20, high=1)
    centrality_weight: float = setting(0.15, high=1)
    recency_weight: float = setting(0.15, high=1)
    recency_half_life_days: float = setting(30.0, low=0.001)

    # The rerank.
    max_rerank: int = setting(100, low=1)
    max_rescued: int = setting(20)
    entity_weight: float = setting(1.0, high=_HEAVIEST)
    neighbour_weight: float = setting(1.5, high=_HEAVIEST)
    hop_decay: float = setting(0.8, high=1)
    chain_weight: float = setting(3.0, high=_HEAVIEST)
    max_chains: int = setting(3)
    outside_window: float = setting(0.5, high=1)
    window_weight: float = setting(1.0, high=_HEAVIEST)
    text_weight: float = setting(1.0, high=_HEAVIEST)
    chunk_weight: float = setting(0.3, high=_HEAVIEST)
    reranker: Reranker | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        cues: object = self.cues
        if isinstance(cues, Mapping):
            object.__setattr__(self, "cues", _cues_from(cues))
        for name, is_fine, wanted in (
            ("cues", isinstance(self.cues, Cues), "Cues, or an object of lists of patterns"),
            ("limiter", isinstance(self.limiter, UpgradeLimiter | None), "an UpgradeLimiter"),
            ("reranker", self.reranker is None or callable(self.reranker), "a function"),
        ):
            if not is_fine:
                given = describe(getattr(self, name))
                raise RouteError(f"setting {name} must be {wanted}, not {given}")


def _cues_from(given: Mapping[str, tuple[str, ...]]) -> Cues:
    kinds = INTENTS + MARKERS
    for kind in given:
        if kind not in kinds:
            hint = did_you_mean(str(kind), kinds) or f" Use {', '.join(kinds)}."
            raise RouteError(f"setting cues has an unknown kind {describe(kind)}.{hint}")
    return Cues(**given)
