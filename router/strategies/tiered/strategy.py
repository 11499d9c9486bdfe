"""The tiered strategy's flowchart, and the steps that follow it."""

from collections import Counter
from functools import cached_property

from router.index.cache import BoundedCache
from router.index.lanes import Column, Totals, column
from router.index.records import Records
from router.model.flow import Flow, Stage
from router.stages.declared import ADMISSION, DELIVERY, EMPTY, EVIDENCE, FILTER
from router.stages.ranking import Ranking, Stopped
from router.stages.run import Run, counts
from router.strategies.base import Strategy
from router.strategies.tiered.index import TOKENS, containing, tier_texts
from router.strategies.tiered.ranking import TieredRanking
from router.strategies.tiered.scoring import NormalisedProblem, TieredSettings, Weights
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

    def search(self, run: Run) -> Ranking | Stopped:
        phrase = normalise(run.query.problem)
        tokens = tokens_of(phrase)
        run.step("normalise", "tokens", {"normalised": phrase, "tokens": tokens})
        if not tokens:
            return run.stop("empty", "The problem has no words, or only stopwords.")
        arrived = run.candidates.count
        run.step("empty", "has_tokens", {"out": arrived})

        run.filter()
        ranking = self._score(NormalisedProblem(phrase, Counter(tokens)), run)
        scored = run.candidates.count
        if scored:
            run.step("score", "scored", {"in": scored, "out": scored})
            run.step("evidence", "applied", lambda: counts(scored, ranking.count()))
        return ranking

    def _score(self, problem: NormalisedProblem, run: Run) -> TieredRanking:
        """A tier's ceiling counts tokens from all its fields; its score, from the best one."""
        tiers = self._tiers[: 4 if run.query.include_notes else 3]
        parts = [self._phrase_ceilings(problem.phrase, tiers)]
        # A one-word problem that is a field's token is also a phrase in it, so it is covered.
        if " " in problem.phrase:
            parts += [self._token_ceilings[t, n, len(tiers)] for t, n in problem.tokens.items()]
        return TieredRanking(self.corpus.entries, tiers, problem, Totals(parts, run.candidates))

    @cached_property
    def _tiers(self) -> list[tuple[Records, Weights]]:
        return [(tier_texts(self.corpus, n), own) for n, own in enumerate(self.settings.by_tier())]

    @cached_property
    def _token_ceilings(self) -> BoundedCache[tuple[str, int, int], Column]:
        return self.corpus.cache(lambda key: self._token_column(*key), Column.byte_size)

    def _token_column(self, token: str, times: int, tiers_used: int) -> Column:
        points: dict[int, int] = {}
        for field, (_, weights) in zip(TOKENS[:tiers_used], self._tiers, strict=False):
            for position in self.corpus.postings(field).positions(token):
                points[position] = points.get(position, 0) + times * weights.token
        return column(points, self.corpus.size)

    def _phrase_ceilings(self, phrase: str, tiers: list[tuple[Records, Weights]]) -> Column:
        points: dict[int, int] = {}
        whole_field = f"\n{phrase}\n".encode()
        for texts, (exact, contained, _) in tiers:
            for position in containing(texts, phrase.encode()):
                gain = max(exact, contained) if whole_field in texts[position] else contained
                points[position] = points.get(position, 0) + gain
        return column(points, self.corpus.size)
