"""The scoped strategy's flowchart, and the steps that follow it."""

from collections.abc import Collection, Mapping
from functools import cache, cached_property, partial
from types import MappingProxyType

from router.model import fate
from router.model.flow import Exit, Flow, Jump, Stage
from router.stages.declared import ADMISSION, DELIVERY, EMPTY, FILTER
from router.stages.delivery import Delivery
from router.stages.filters import asked_filters
from router.stages.ranking import Ranking, Stopped
from router.stages.run import Run, counts
from router.strategies.base import Strategy
from router.strategies.scoped.bounds import scope_warnings
from router.strategies.scoped.codes import Codes, card_terms, problem_terms
from router.strategies.scoped.index import CardIndex, Points, baseline_cards
from router.strategies.scoped.ranking import ScopedRanking, no_card_has
from router.strategies.scoped.scoring import ScopedSettings, term_points
from router.strategies.scoped.search import TextSearch
from router.strategies.scoped.synonyms import StandIns, card_synonyms, with_synonyms
from router.strategies.scoped.typos import Spellings, Typo, is_correctable
from router.text.words import term_of, with_names_joined

DEFAULT_LIMIT = 5
ADVICE = (
    "Diagnose first, from the system itself, and do not borrow another asset's fix. "
    "Afterwards, write a card for what you found."
)


def _advice(delivery: Delivery) -> str | None:
    ranking = delivery.ranking
    is_known = isinstance(ranking, ScopedRanking) and ranking.count() and not ranking.unknown_codes
    return None if is_known else ADVICE


class Scoped(Strategy[ScopedSettings]):
    name = "scoped"
    defaults = ScopedSettings()
    default_limit = DEFAULT_LIMIT
    trace_idle = True
    record_fields = MappingProxyType({"advice": _advice})
    flow = Flow(
        *ADMISSION,
        Stage(
            "baseline",
            "An unscoped fact or preference?",
            "no",
            Exit("in_baseline", "Baseline", "yes", ("baseline",)),
        ),
        FILTER._replace(label="Kind, domain and cluster match?", optional=True),
        Stage("codes", "Exact codes select error resolutions"),
        EMPTY,
        Stage(
            "phase_one",
            "Every term: limit filled, or a code unknown?",
            "no",
            jump=Jump("evidence", "yes"),
        ),
        Stage(
            "phase_two",
            "Some terms, and not by chance: anything found?",
            "no",
            jump=Jump("evidence", "yes"),
        ),
        Stage("trigram", "Correct typos, search again"),
        Stage(
            "evidence",
            "Found by a code or a phase?",
            "yes",
            Exit("dropped", "Dropped", "no", (fate.NO_EVIDENCE, fate.UNDER_THRESHOLD)),
        ),
        Stage("order", "Precedence, then rank × scope weight"),
        *DELIVERY,
    )
    claim_ceiling = (
        "The cards in this scope that share a code or words with the problem; "
        "it does not show that the cause is the same, or that a past fix is safe to repeat."
    )
    anti_claims = ("not_bm25", "not_embedding_search", "not_a_diagnosis", "not_authentication")
    source_refs = (
        "router/strategies/scoped/strategy.py",
        "router/strategies/scoped/ranking.py",
        "router/stages/partition.py",
    )

    def search(self, run: Run) -> Ranking | Stopped:
        problem, codes = run.query.problem, self.corpus.derived(Codes)
        if run.query.scope:
            run.warnings += self._scope_warnings[tuple(run.query.scope.items())]
        run.include("baseline", self._baseline(run), "baseline")
        if asked_filters(run.query):
            run.filter()

        searched = run.candidates.count
        coded = codes.select(problem, run.candidates)
        unknown = codes.unknown(problem, run.visible, lambda code: self._is_written(code, run))
        selecting = sorted({code for own in coded.values() for code in own})
        detail = {"codes": selecting, "found": len(coded), "unknown": unknown}
        run.step("codes", _outcome(coded), {"out": searched, **detail})
        terms = problem_terms(with_names_joined(problem, lambda term: self._is_known(term, run)))
        if not terms and not coded:
            return run.stop("empty", "The problem has no codes or words, or only stopwords.")
        run.step("empty", "has_terms", {"out": searched, "terms": list(terms.values())})

        if unknown:
            search = self._search_beside_codes(run, terms, unknown, coded)
        else:
            search = self._search(run, terms, coded, typos={})
            _record_phases(run, search)
            if search.is_widened and not (search.complete or search.partial):
                search = self._search_with_typos_corrected(run, search, coded)

        ranking = ScopedRanking(self.corpus, self.settings, run.query.scope, coded, search, unknown)
        found = ranking.count()
        run.step("evidence", "applied", counts(searched, found))
        if found:
            run.step("order", "ordered", {"in": found, "out": found})
        if found and unknown:
            run.warnings.append(no_card_has(unknown))
        return ranking

    def _baseline(self, run: Run) -> dict[int, str]:
        cards = {} if run.query.kinds else self.corpus.derived(baseline_cards)
        return {position: why for position, why in cards.items() if position in run.candidates}

    def _search(
        self, run: Run, terms: Mapping[str, str], coded: Collection[int], typos: Mapping[str, Typo]
    ) -> TextSearch:
        """Phase one, and phase two if codes and phase one leave the limit unfilled."""
        search = self._phase_one(run, terms, typos)
        limit = DEFAULT_LIMIT if run.query.limit is None else run.query.limit
        if not limit or len(search.complete.union(coded)) < limit:
            search.widen(self.corpus, self.settings)
        return search

    def _phase_one(
        self, run: Run, terms: Mapping[str, str], typos: Mapping[str, Typo]
    ) -> TextSearch:
        postings, stand_ins = self._postings, StandIns()
        if self.corpus.synonyms:
            postings, stand_ins = with_synonyms(self.corpus, run.query.problem, postings)
        return TextSearch(terms, postings, run.candidates, typos, stand_ins)

    def _search_beside_codes(
        self, run: Run, terms: Mapping[str, str], unknown: list[str], coded: Collection[int]
    ) -> TextSearch:
        """Beside an unknown code, a card needs every other word and no code of its own."""
        unmatched = {term for code in unknown for term in card_terms(code)}
        search = self._phase_one(run, {t: w for t, w in terms.items() if t not in unmatched}, {})
        is_for_a_code = self.corpus.derived(Codes).is_for_a_code
        search.complete = {p for p in search.complete if p in coded or not is_for_a_code(p)}
        detail = {"out": run.candidates.count, "found": len(search.complete)}
        run.step("phase_one", "unknown_code", detail)
        return search

    def _is_known(self, term: str, run: Run) -> bool:
        index, synonyms = self.corpus.derived(CardIndex), self.corpus.derived(card_synonyms)
        return index.knows(term, run.visible) or term in synonyms

    def _is_written(self, code: str, run: Run) -> bool:
        index, own = self.corpus.derived(CardIndex), card_terms(code)
        return all(index.knows(term, run.visible) for term in own)

    def _search_with_typos_corrected(
        self, run: Run, search: TextSearch, coded: Collection[int]
    ) -> TextSearch:
        terms: dict[str, str] = {}
        typos: dict[str, Typo] = {}
        for term, word in search.terms.items():
            typo = self._typo(run, term, word)
            meant = term_of(typo.stands_for) if typo else term
            if typo and meant not in search.terms and meant not in terms:
                terms[meant], typos[meant] = word, typo
            else:
                terms[term] = word
        if typos:
            search = self._search(run, terms, coded, typos)
        found = search.complete | search.partial
        detail = {"typos": [typo._asdict() for typo in typos.values()], "found": len(found)}
        run.step("trigram", _outcome(found), {"out": run.candidates.count, **detail})
        return search

    def _typo(self, run: Run, term: str, word: str) -> Typo | None:
        # A word that only hidden cards have must count as unknown, or the result would betray it.
        if not is_correctable(word) or self.corpus.derived(CardIndex).knows(term, run.visible):
            return None
        return self.corpus.derived(Spellings).correct(
            word, self.settings.min_similarity, run.candidates
        )

    @cached_property
    def _scope_warnings(self) -> Mapping[tuple[tuple[str, str], ...], list[str]]:
        corpus = self.corpus
        return corpus.cache(lambda tags: list(scope_warnings(corpus, tags)), lambda w: 200 * len(w))

    @cached_property
    def _postings(self) -> Mapping[str, Points]:
        settings = self.settings
        worth = cache(lambda in_title, in_body: sum(term_points(settings, in_title, in_body)))
        build = partial(self.corpus.derived(CardIndex).points, worth)
        return self.corpus.cache(build, lambda points: 300 + 80 * len(points))


def _record_phases(run: Run, search: TextSearch) -> None:
    searched = run.candidates.count
    outcome = "unfilled" if search.is_widened else "filled"
    run.step("phase_one", outcome, {"out": searched, "found": len(search.complete)})
    if search.is_widened:
        found = search.partial
        run.step("phase_two", _outcome(found), {"out": searched, "found": len(found)})


def _outcome(found: Collection[int]) -> str:
    return "found" if found else "none"
