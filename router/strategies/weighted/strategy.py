"""The weighted strategy's flowchart, and the steps that follow it."""

from functools import cached_property
from typing import Any

from router.index.mask import Mask
from router.model import fate
from router.model.flow import Exit, Flow, Stage
from router.stages.declared import ADMISSION, DELIVERY, EMPTY, EVIDENCE, FILTER
from router.stages.ranking import Ranking, Stopped
from router.stages.run import Run, counts
from router.strategies.base import Strategy
from router.strategies.weighted.meaning import Meaning, TableMeaning
from router.strategies.weighted.problem import Problem
from router.strategies.weighted.ranking import WeightedRanking
from router.strategies.weighted.settings import DEFAULT_LIMIT, WeightedSettings
from router.strategies.weighted.terms import QueryTerms
from router.text.words import forget_catalog_words


class Weighted(Strategy[WeightedSettings]):
    name = "weighted"
    defaults = WeightedSettings()
    default_limit = DEFAULT_LIMIT
    flow = Flow(
        *ADMISSION,
        Stage("analyse", "Problem, split into words and stems"),
        EMPTY,
        FILTER,
        Stage("score", "Points for shared words, and for meaning"),
        EVIDENCE,
        Stage(
            "conversation",
            "Only conversation?",
            "no",
            Exit("small_talk", "Nothing to look up", "yes", (fate.UNDER_THRESHOLD,)),
        ),
        Stage(
            "confidence",
            "Confident enough?",
            "yes",
            Exit("too_weak", "Too weak to trust", "no", (fate.UNDER_THRESHOLD,)),
        ),
        *DELIVERY,
    )
    claim_ceiling = (
        "A ranking by shared words and by likeness of word vectors; confidence orders matches by "
        "strength and is not the chance that an entry is right."
    )
    anti_claims = (
        "not_language_understanding",
        "not_calibrated_probability",
        "not_repository_cloner",
        "not_license_authority",
    )
    source_refs = (
        "router/strategies/weighted/strategy.py",
        "router/strategies/weighted/bm25f.py",
        "router/strategies/weighted/meaning.py",
        "router/strategies/weighted/ranking.py",
    )

    def search(self, run: Run) -> Ranking | Stopped:
        problem = self._read(run.query.problem, run.query.include_notes)
        run.step("analyse", "words", lambda: _words_read(problem))
        if not problem.terms and not problem.named:
            return run.stop("empty", "The problem has no words, or only stopwords.")
        run.step("empty", "has_words", {"out": run.candidates.count})

        run.filter()
        ranking = self._rank(problem, run.candidates)
        scored, found = run.candidates.count, ranking.count_with_evidence
        if scored:
            run.step("score", "scored", {"in": scored, "out": scored})
            run.step("evidence", "applied", lambda: counts(scored, found()))
        talk = {"log_odds": ranking.talk}
        if ranking.is_only_conversation:
            run.step("conversation", "conversation", lambda: counts(found(), 0) | talk)
        elif ranking.has_evidence:
            run.step("conversation", "request", lambda: counts(found(), found()) | talk)
            run.step("confidence", "applied", lambda: counts(found(), ranking.count()))
        return ranking

    def rank(self, run: Run) -> WeightedRanking:
        """The ranking alone, for strategies that build on this one."""
        return self._rank(self._read(run.query.problem, run.query.include_notes), run.candidates)

    def _read(self, text: str, include_notes: bool) -> Problem:
        with_table = self.settings.related_words and self.corpus.embed is None
        return Problem(text, self.corpus.derived(QueryTerms, include_notes, with_table))

    def _rank(self, problem: Problem, candidates: Mask) -> WeightedRanking:
        least = self.settings.min_confidence
        ranking = WeightedRanking(self.corpus, problem, self._meaning, candidates, least)
        forget_catalog_words()
        return ranking

    @cached_property
    def _meaning(self) -> Meaning | None:
        if not self.settings.related_words:
            return None
        if self.corpus.embed is None:
            return self.corpus.derived(TableMeaning)
        from router.strategies.weighted.embedded import ModelMeaning

        return self.corpus.derived(ModelMeaning)


def _words_read(problem: Problem) -> dict[str, Any]:
    return {
        "tokens": [found.word for found in problem.terms.values() if found.kind == "exact"],
        "ruled_out": list(problem.ruled_out.values()),
    }
