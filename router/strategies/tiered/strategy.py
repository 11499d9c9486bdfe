"""The tiered strategy's flowchart, and the steps that follow it."""

from collections import Counter
from functools import cached_property

from router.flow import Flow, Stage
from router.index.cache import BoundedCache
from router.index.lanes import Column, Totals, column
from router.stages.declared import ADMISSION, DELIVERY, EMPTY, EVIDENCE, FILTER
from router.stages.run import Run, counts
from router.strategies.base import Strategy
from router.strategies.tiered.index import TierIndex
from router.strategies.tiered.ranking import STRETCH, TieredRanking
from router.strategies.tiered.scoring import Problem, TieredSettings, Weights
from router.text.normalise import normalise, tokens_of


class Tiered(Strategy[TieredSettings]):
    name = "tiered"
    defaults = TieredSettings()
    flow = Flow(
        *ADMISSION,
        Stage("normalise", "Problem, normalised to tokens"),
        EMPTY,
        FILTER,
        Stage("score", "Four-tier score"),
        EVIDENCE,
        *DELIVERY,
    )
    claim_ceiling = (
        "A ranking by literal word overlap with the catalog's metadata; "
        "it does not show that an entry is correct, safe or licensed for use."
    )
    anti_claims = (
        "not_bm25",
        "not_tfidf",
        "not_embedding_search",
        "not_repository_cloner",
        "not_license_authority",
    )
    source_refs = ("router/strategies/tiered/strategy.py", "router/strategies/tiered/scoring.py")

    def route(self, run: Run) -> None:
        run.admit(self.pins)

        phrase = normalise(run.query.problem)
        tokens = tokens_of(phrase)
        run.step("normalise", "tokens", {"normalised": phrase, "tokens": tokens})
        if not tokens:
            return run.stop("empty", "The problem has no words, or only stopwords.")
        arrived = run.candidates.count
        run.step("empty", "has_tokens", {"out": arrived})

        run.filter()
        ranking = self._score(Problem(phrase, Counter(tokens)), run)
        scored = run.candidates.count
        if scored:
            run.step("score", "scored", {"in": scored, "out": scored})
            run.step("evidence", "applied", lambda: counts(scored, ranking.count()))
        return run.deliver(ranking, limit=0, reason=ranking.no_evidence)

    def _score(self, problem: Problem, run: Run) -> TieredRanking:
        """A tier's ceiling counts tokens from all its fields; its score, from the best one."""
        used = 4 if run.query.include_notes else 3
        tiers = self._tiers[:used]
        parts = [self._phrase_ceilings(problem.phrase, used)]
        # A one-word problem that is a field's token is also a phrase in it, so it is covered.
        if " " in problem.phrase:
            parts += [self._token_ceilings[t, times, used] for t, times in problem.tokens.items()]
        ceilings = Totals(parts, run.candidates)
        return TieredRanking(self.corpus.entries, tiers, problem, ceilings)

    @cached_property
    def _tiers(self) -> list[tuple[TierIndex, Weights]]:
        return [
            (self.corpus.derived(TierIndex, n), own)
            for n, own in enumerate(self.settings.by_tier())
        ]

    @cached_property
    def _token_ceilings(self) -> BoundedCache[tuple[str, int, int], Column]:
        return self.corpus.cache(self._token_column, Column.byte_size)

    def _token_column(self, key: tuple[str, int, int]) -> Column:
        token, times, used = key
        points: dict[int, int] = {}
        for index, weights in self._tiers[:used]:
            if positions := index.positions[token]:
                gain = weights.token * times * STRETCH
                earlier, points = points, dict.fromkeys(positions, gain)
                for position, value in earlier.items():
                    points[position] = points.get(position, 0) + value
        return column(points, self.corpus.size)

    def _phrase_ceilings(self, phrase: str, used: int) -> Column:
        points: dict[int, int] = {}
        whole_field, inner = f"\n{phrase}\n".encode(), phrase.split()[1:-1]
        for index, (exact, contained, _) in self._tiers[:used]:
            for position in index.containing(whole_field[1:-1], inner):
                gain = max(exact, contained) if whole_field in index.texts[position] else contained
                points[position] = points.get(position, 0) + gain * STRETCH
        return column(points, self.corpus.size)
