"""The weighted strategy's flowchart, and the steps that follow it."""

from functools import cached_property
from typing import Any

from router.index.cache import BoundedCache
from router.index.corpus import Corpus
from router.index.mask import Mask
from router.lexicon import english
from router.model import fate
from router.model.flow import Exit, Flow, Stage
from router.stages.declared import ADMISSION, DELIVERY, EMPTY, EVIDENCE, FILTER
from router.stages.ranking import Ranking, Stopped
from router.stages.run import Run, counts
from router.strategies.base import Strategy
from router.strategies.weighted.bm25f import Bm25f
from router.strategies.weighted.embedded import ModelMeaning
from router.strategies.weighted.meaning import Meaning, TableMeaning
from router.strategies.weighted.query import Request, read_request
from router.strategies.weighted.ranking import WeightedRanking
from router.strategies.weighted.scores import Scores
from router.strategies.weighted.settings import DEFAULT_LIMIT, WeightedSettings
from router.strategies.weighted.traits import NAMED, TRAITS
from router.text.names import name_key
from router.text.stopwords import STOPWORDS
from router.text.words import forget_catalog_words, terms, words


class Weighted(Strategy[WeightedSettings]):
    name = "weighted"
    defaults = WeightedSettings()
    default_limit = DEFAULT_LIMIT
    flow = Flow(
        *ADMISSION,
        Stage("analyse", "Problem, split into parts and words"),
        EMPTY,
        FILTER,
        Stage("score", "Points for shared words, and for meaning"),
        EVIDENCE,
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
    source_refs = tuple(
        f"router/strategies/weighted/{name}.py"
        for name in ("strategy", "scores", "bm25f", "meaning", "signals", "confidence")
    )

    def search(self, run: Run) -> Ranking | Stopped:
        request = read_request(run.query.problem)
        run.step("analyse", "words", lambda: _words_read(request))
        if not terms(request.text) and not self._is_a_name(request.text, run):
            return run.stop("empty", "The problem has no words, or only stopwords.")
        run.step("empty", "has_words", {"out": run.candidates.count})

        run.filter()
        ranking = self._rank(request, run)
        scored, found = run.candidates.count, ranking.scores.count
        if scored:
            run.step("score", "scored", {"in": scored, "out": scored})
            run.step("evidence", "applied", lambda: counts(scored, found()))
        if ranking.has_evidence:
            run.step("confidence", "applied", lambda: counts(found(), ranking.count()))
        return ranking

    def rank(self, run: Run) -> WeightedRanking:
        """The ranking alone, for strategies that build on this one."""
        return self._rank(read_request(run.query.problem), run)

    def _rank(self, request: Request, run: Run) -> WeightedRanking:
        scores = Scores(request, self._index(run), self._meaning, run.candidates)
        forget_catalog_words()
        return WeightedRanking(scores, self.settings.min_confidence)

    def _is_a_name(self, text: str, run: Run) -> bool:
        return bool(self._index(run).having(TRAITS, NAMED + name_key(text)))

    def _index(self, run: Run) -> Bm25f:
        return self.corpus.derived(_indexes)[run.visible, run.query.include_notes]

    @cached_property
    def _meaning(self) -> Meaning | None:
        if not self.settings.related_words:
            return None
        if self.corpus.embed is None:
            return self.corpus.derived(TableMeaning)
        return self.corpus.derived(ModelMeaning)


def _indexes(corpus: Corpus) -> BoundedCache[tuple[Mask, bool], Bm25f]:
    """By who is visible, and whether notes count."""
    return corpus.cache(lambda key: Bm25f(corpus, *key), lambda _: 5_000 + 20 * corpus.size)


def _words_read(request: Request) -> dict[str, Any]:
    said = english().words(" ".join(request.whole))
    return {
        "tokens": [word for word in dict.fromkeys(said) if word not in STOPWORDS],
        "ruled_out": [word for text in request.ruled_out for word in words(text) if terms(word)],
        "parts": [part.own for part in request.parts],
    }
