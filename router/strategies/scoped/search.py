"""The two phases of text search."""

import math
from collections import Counter
from collections.abc import Mapping
from functools import cached_property

from router.index.corpus import Corpus
from router.index.mask import Mask
from router.strategies.scoped.index import Points
from router.strategies.scoped.scoring import SATURATION, UNIT, ScopedSettings, score_of
from router.strategies.scoped.support import Support, has_two_words
from router.strategies.scoped.synonyms import StandIns
from router.strategies.scoped.typos import Typo
from router.text.words import is_unspaced

# Character pairs overlap and include the function words, so a sentence has about this many
# for each term of the same sentence in English.
_PAIRS_A_TERM = 3


class TextSearch:
    """One set of terms, looked up among the candidates. Making it runs phase one.

    `terms` gives the problem's word for each term, and `typos` those that a typo stands for.
    """

    def __init__(
        self,
        terms: Mapping[str, str],
        postings: Mapping[str, Points],
        candidates: Mask,
        typos: Mapping[str, Typo],
        stand_ins: StandIns,
    ) -> None:
        self.terms = terms
        self.typos = typos
        self.stand_ins = stand_ins
        self._points = [postings[term] for term in terms]
        self._is_candidate = candidates.flags.__getitem__
        rarest: Points = min(self._points, key=len, default={})
        self.complete = set(filter(self._is_candidate, rarest))
        for points in self._points:
            self.complete = points.keys() & self.complete
        self.partial: set[int] = set()
        # The cards that rank high enough for phase two but show too little, each with why.
        self.refused: dict[int, str] = {}
        self.is_widened = False

    def widen(self, corpus: Corpus, settings: ScopedSettings) -> None:
        """Phase two: add the cards that have any term, rank high enough and show enough."""
        self.is_widened, min_rank = True, settings.min_rank
        if len(self.terms) < 2:
            return
        found = self._reaching(min_rank * len(self.terms))
        if not "".join(self.terms).isascii():
            held = zip(self.terms, self._points, strict=True)
            pairs = [(term, points) for term, points in held if is_unspaced(term)]
            length = len(self.terms) - len(pairs) + len(pairs) / _PAIRS_A_TERM
            found.update(
                position
                for position in self._reaching(min_rank * length) - found
                if has_two_words([pair for pair, points in pairs if position in points])
            )
        self.partial = found - self.complete
        if min_rank and settings.min_likeness:
            self._refuse_chance_matches(corpus, settings.min_likeness)

    def _refuse_chance_matches(self, corpus: Corpus, min_likeness: float) -> None:
        """A catalog's own synonym is never a chance match."""
        asked = [self.typos[t].stands_for if t in self.typos else w for t, w in self.terms.items()]
        shortfall = corpus.derived(Support).shortfall
        held = list(zip(asked, self._points, strict=True))
        for position in self.partial - {position for _, position in self.stand_ins}:
            shared = [word for word, points in held if position in points]
            if why := shortfall(corpus.entries[position], asked, shared, min_likeness):
                self.refused[position] = why
        self.partial -= self.refused.keys()

    def _reaching(self, rank_sum: float) -> set[int]:
        """The candidates whose terms' ranks add up to this much."""
        floor = math.ceil(rank_sum / SATURATION * UNIT)
        return {p for p, points in self.totals.items() if points >= floor and self._is_candidate(p)}

    @cached_property
    def totals(self) -> Counter[int]:
        """The weighted occurrences of all the terms in each card."""
        totals: Counter[int] = Counter()
        for points in self._points:
            totals.update(points)
        return totals

    def terms_found(self, position: int) -> int:
        return sum([position in points for points in self._points])

    def score(self, position: int, scope_weight: float = 1) -> float:
        """A card's score; without a scope weight, its rank."""
        return score_of(self.totals[position], len(self.terms) or 1, scope_weight)
