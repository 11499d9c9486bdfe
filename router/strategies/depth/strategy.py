"""The depth strategy's flowchart, and the steps that follow it."""

from collections import Counter
from functools import cached_property
from itertools import islice
from types import MappingProxyType

from router.index.network import Network, network_of
from router.model import fate
from router.model.flow import Detail, Exit, Flow, Jump, Stage
from router.stages.declared import ADMISSION, DELIVERY, FILTER
from router.stages.delivery import Delivery
from router.stages.ranking import Ranking
from router.stages.run import Run, counts
from router.strategies.base import Strategy
from router.strategies.depth.chunks import Chunk, chunk_size, score_chunks
from router.strategies.depth.evidence import Evidence
from router.strategies.depth.gate import decide
from router.strategies.depth.profile import Profile, profile_of
from router.strategies.depth.ranking import DeepRanking
from router.strategies.depth.settings import DepthSettings
from router.strategies.depth.upgrade import shortcomings
from router.strategies.weighted import Weighted
from router.strategies.weighted.ranking import WeightedRanking
from router.strategies.weighted.settings import DEFAULT_LIMIT

_CHUNKS_TRACED = 60


def _path_taken(delivery: Delivery) -> str:
    return "deep" if isinstance(delivery.ranking, DeepRanking) else "fast"


class Depth(Strategy[DepthSettings]):
    name = "depth"
    defaults = DepthSettings()
    default_limit = DEFAULT_LIMIT
    record_fields = MappingProxyType({"depth": _path_taken})
    flow = Flow(
        *ADMISSION,
        FILTER,
        Stage("profile", "Profile: intent, entities, time window"),
        Stage("gate", "Signals reach the threshold?", "no", jump=Jump("candidates", "yes")),
        Stage("fast", "Fast: weighted ranking"),
        Stage(
            "upgrade",
            "Answer falls short, and upgrade allowed?",
            "yes",
            jump=Jump("evidence", "no"),
        ),
        Stage("candidates", "Deep: entities, neighbours, window, text"),
        Stage("chunks", "Time chunks, scored on five parts"),
        Stage("rerank", "Rerank the shortlist"),
        Stage(
            "evidence",
            "Enough evidence?",
            "yes",
            Exit("dropped", "Dropped", "no", (fate.NO_EVIDENCE, fate.UNDER_THRESHOLD)),
        ),
        *DELIVERY,
    )
    claim_ceiling = (
        "A ranking by words, word vectors, shared names, links and dates; "
        "a chain of entries shows that they are connected, not that one caused another."
    )
    anti_claims = (
        "not_language_understanding",
        "not_model_extraction",
        "not_causal_inference",
        "not_question_answering",
    )
    source_refs = (
        *(f"router/strategies/depth/{name}.py" for name in ("strategy", "gate", "evidence")),
        *Weighted.source_refs,
    )

    def search(self, run: Run) -> Ranking:
        run.filter()
        query, size = run.query, run.candidates.count

        network = network_of(self.corpus, run.visible, run.candidates)
        profile = profile_of(query.problem, query.now, self.settings.cues, network)
        run.step("profile", profile.intent, lambda: profile.to_dict() | {"out": size})
        gate = decide(profile, self.settings)
        run.step("gate", gate["gate_depth"], gate)

        text = self._weighted.rank(run)
        if gate["gate_depth"] == "deep" and self.settings.limiter:
            # Every query is counted, since the limit is a share of them all.
            self.settings.limiter.admit(False)
        is_deep = gate["gate_depth"] == "deep" or self._upgrade(run, profile, network, text)
        ranking: Ranking = text
        if is_deep:
            ranking = self._deep(run, Evidence(profile, network, text, self.settings))
        run.step("evidence", "applied", lambda: counts(size, ranking.count()))
        return ranking

    def _upgrade(self, run: Run, profile: Profile, network: Network, text: WeightedRanking) -> bool:
        """Whether the fast answer falls short, and the limiter lets it go deep after all."""
        run.step("fast", "scored")
        settings = self.settings
        best = list(islice(text.rows(), max(settings.upgrade_rows, DEFAULT_LIMIT)))
        is_free = settings.mode == "auto"
        found = shortcomings(profile, best, text.scores.count(), network, settings)
        reasons = list(found) if is_free else []
        is_granted = settings.limiter.admit(bool(reasons)) if settings.limiter else bool(reasons)
        outcome = "upgraded" if is_granted else "refused" if reasons else "not_needed"
        confidence = best[0].confidence if best else 0.0
        run.step("upgrade", outcome, {"top_confidence": confidence, "reasons": reasons})
        return is_granted

    def _deep(self, run: Run, evidence: Evidence) -> DeepRanking:
        settings = self.settings
        found = list(islice(evidence.totals(), settings.max_candidates))
        run.step("candidates", "gathered", lambda: _sources(evidence, found))

        size = chunk_size(evidence, found)
        chunks = score_chunks(evidence, found, size, run.query.now)
        run.step("chunks", size, lambda: _chunks_detail(chunks, settings.max_chunks))

        ranking = DeepRanking(run.query.problem, evidence, found, chunks)
        detail = {"count": ranking.count(), "rescued": len(ranking.rescued)}
        run.step("rerank", "custom" if settings.reranker else "default", detail)
        return ranking

    @cached_property
    def _weighted(self) -> Weighted:
        return Weighted(self.corpus, self.costs, self.settings)


def _sources(evidence: Evidence, found: list[int]) -> Detail:
    """How many candidates there are, by the first part of the score that each has."""
    parts = evidence.strengths.items()
    firsts = (next(part for part, has in parts if position in has) for position in found)
    return {"count": len(found), "sources": dict(Counter(firsts))}


def _chunks_detail(chunks: list[Chunk], kept: int) -> Detail:
    shown = [
        {"start": start, "entries": len(members), "score": score, "parts": parts, "kept": n < kept}
        for n, (start, members, score, parts) in enumerate(chunks[: max(kept, _CHUNKS_TRACED)])
    ]
    return {"chunk_count": len(chunks), "chunks": shown}
