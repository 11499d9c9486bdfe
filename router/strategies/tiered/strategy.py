"""The tiered strategy's flowchart, and the steps that follow it."""

from collections import Counter
from functools import cached_property, partial

from router.index.cache import BoundedCache
from router.index.lanes import NOTHING, Column, Totals, column, sparse_column
from router.index.records import Records
from router.model.flow import Flow, Stage
from router.stages.declared import ADMISSION, DELIVERY, EMPTY, EVIDENCE, FILTER
from router.stages.ranking import Ranking, Stopped
from router.stages.run import Run, counts
from router.strategies.base import Strategy
from router.strategies.tiered.index import TOKENS, containing, tier_texts
from router.strategies.tiered.ranking import STRETCH, TieredRanking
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
        used = 4 if run.query.include_notes else 3
        tiers = self._tiers[:used]
        cached = self._token_ceilings[used]
        found = {t: cached[t if n == 1 else f"{t} {n}"] for t, n in problem.tokens.items()}
        parts = [self._phrase_ceilings(problem.phrase, found, tiers)]
        # A one-word problem that is a field's token is also a phrase in it, so it is covered.
        if " " in problem.phrase:
            parts += [ceilings for ceilings, _ in found.values()]
        return TieredRanking(self.corpus.entries, tiers, problem, Totals(parts, run.candidates))

    @cached_property
    def _tiers(self) -> list[tuple[Records, Weights]]:
        return [(tier_texts(self.corpus, n), own) for n, own in enumerate(self.settings.by_tier())]

    @cached_property
    def _token_ceilings(self) -> dict[int, BoundedCache[str, tuple[Column, int]]]:
        """By the tiers in use: what a token adds to each ceiling, and how many entries have it."""
        return {
            used: self.corpus.cache(partial(self._token_column, used), _byte_size)
            for used in (3, 4)
        }

    @cached_property
    def _gains(self) -> list[int]:
        """What one token adds to a ceiling, for each set of tiers that may have it."""
        gains = [0]
        for _, weights in self._tiers:
            gains += [gain + weights.token * STRETCH for gain in gains]
        return gains

    def _token_column(self, used: int, key: str) -> tuple[Column, int]:
        """`key` is a token, followed by its count if the problem repeats it."""
        token, _, times = key.partition(" ")
        positions, tier_sets = self.corpus.postings(TOKENS).of(token)
        gains = self._gains
        if times or 1 << used < len(gains):
            gains = [gain * int(times or 1) for gain in gains[: 1 << used]] * (len(gains) >> used)
        points = [gains[tiers] for tiers in tier_sets]
        return sparse_column(positions, points, self.corpus.size), len(positions)

    def _phrase_ceilings(
        self,
        phrase: str,
        found: dict[str, tuple[Column, int]],
        tiers: list[tuple[Records, Weights]],
    ) -> Column:
        among = None
        # The first and last words can be parts of longer ones; the others must be tokens.
        if inner := phrase.split()[1:-1]:
            frequency, rarest = min(
                [(found[word][1], word) for word in inner if word in found] or [(1, inner[0])]
            )
            if not frequency:
                return NOTHING
            among = self.corpus.postings(TOKENS).positions(rarest)
        points: dict[int, int] = {}
        whole_field = f"\n{phrase}\n".encode()
        for texts, (exact, contained, _) in tiers:
            for position in containing(texts, whole_field[1:-1], among) if texts.block else ():
                gain = max(exact, contained) if whole_field in texts[position] else contained
                points[position] = points.get(position, 0) + gain * STRETCH
        return column(points, self.corpus.size)


def _byte_size(found: tuple[Column, int]) -> int:
    return 60 + found[0].byte_size()
