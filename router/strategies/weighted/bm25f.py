"""BM25F (Robertson, Zaragoza and Taylor, 2004): what a word earns in each entry, and why.

Logarithms and roots are rounded before they are used, so that platforms agree.
"""

import math
from array import array
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import compress
from operator import add
from typing import NamedTuple

from router.index.corpus import Corpus
from router.index.lanes import Column, sparse_column
from router.index.mask import Mask
from router.index.parts import Field
from router.index.postings import Posting, Postings, count_in
from router.lexicon import english
from router.model.explanation import Explanation, in_whole_points, leaf
from router.strategies.weighted import weights
from router.strategies.weighted.fields import FIELDS, SHORT_FIELDS, Weighed
from router.strategies.weighted.traits import TRAITS
from router.strategies.weighted.weights import K1
from router.text.passage import Excerpt
from router.text.words import is_unspaced, term_of

Factor = tuple[str, float]


class ScoredField(NamedTuple):
    """`damping` has, for each length, what one occurrence keeps in a field so long."""

    weighed: Weighed
    postings: Postings
    usual_length: float
    damping: dict[int, float]


class Term(NamedTuple):
    """A `word` of the problem, looked up as `spelling`. Its `factors` multiply to its `worth`."""

    word: str
    spelling: str
    how: str
    term: str
    holders: int
    factors: tuple[Factor, ...]
    worth: float
    column: Column
    postings: list[tuple[ScoredField, Posting]]

    def times(self, position: int) -> list[tuple[ScoredField, int]]:
        """The fields of an entry that have the term, and how often."""
        return [(field, n) for field, found in self.postings if (n := count_in(found, position))]


class Bm25f:
    """Every statistic is of the visible entries, so a hidden one moves no score."""

    def __init__(self, corpus: Corpus, visible: Mask, include_notes: bool) -> None:
        self.corpus, self.visible, self.include_notes = corpus, visible, include_notes
        wanted = (weighed for weighed in FIELDS if include_notes or weighed.tier != "notes")
        self.fields = [field for field in map(self._scored, wanted) if field.usual_length]
        self.focus = self._focus()
        self.rarest = weights.SCALE * self.rarity(1)
        self.terms = corpus.cache(self._term, lambda t: 1500 + 8 * t.holders + t.column.byte_size())
        # Who has a trait that many have, hidden or not.
        self.those = cache(lambda key: Mask.of(corpus.postings(TRAITS).positions(key), corpus.size))

    def having(self, field: Field, key: str) -> Sequence[int]:
        """The visible entries that have a key in a field."""
        positions = self.corpus.postings(field).positions(key)
        if self.visible.count == self.corpus.size:
            return positions
        return list(filter(self.visible.flags.__getitem__, positions))

    def rarity(self, holders: int) -> float:
        """Lucene's idf, which is never negative. A word that no entry has counts as the rarest."""
        return round(math.log((max(self.visible.count, 1) + 1) / (max(holders, 1) + 0.5)), 4)

    def _term(self, key: tuple[str, str, str, bool]) -> Term:
        word, spelling, how, is_aside = key
        term, flags, focus = term_of(spelling), self.visible.flags, self.focus
        counts: dict[int, float] = {}
        held = [(field, found) for field in self.fields if (found := field.postings.of(term))[0]]
        for (weighed, postings, _, damping), found in held:
            lengths, weight = postings.lengths, weighed.weight
            for position, times in zip(*found, strict=True):
                if flags[position]:
                    count = times * weight * damping[lengths[position]]
                    counts[position] = counts.get(position, 0) + count
        factors = tuple(self._factors(spelling, how, is_aside, len(counts)))
        worth = math.prod(value for _, value in factors)
        points = [math.ceil(worth * focus[p] * strength(count)) for p, count in counts.items()]
        column = sparse_column(array("I", counts), points, self.corpus.size)
        return Term(word, spelling, how, term, len(counts), factors, worth, column, held)

    def _factors(self, spelling: str, how: str, is_aside: bool, holders: int) -> Iterator[Factor]:
        yield "points for a unit of rarity", weights.SCALE
        having = f"({self.visible.count} entries + 1) / ({holders} with the word + 0.5)"
        yield f"rarity: ln({having})", self.rarity(holders)
        yield "specificity in English", _specificity(spelling)
        if how != "exact":
            yield f"share for a {how}", weights.SPELLINGS[how]
        if is_aside:
            yield "share for a word that is pasted, or in a path", weights.ASIDE

    def explain(self, term: Term, position: int) -> Explanation:
        """Why an entry has its points in a term's column."""
        by_field = sorted(self._counts(term, position), key=lambda node: -node.value)
        count = Explanation.sum("count", by_field)
        saturation = leaf(f"1 / (count + {K1})", strength(count.value) / count.value)
        factors = (
            *(leaf(*factor) for factor in term.factors),
            Explanation.product("strength", [count, saturation]),
            leaf("focus: above 1 if the entry is about few things", self.focus[position]),
        )
        other = f"{term.how} {term.spelling!r} " * (term.how != "exact")
        says = f"{term.word!r} matched {other}in the {by_field[0].detail['field']}"
        points = term.column.at(position)
        return in_whole_points(says, factors, points, word=term.word, how=term.how)

    def _counts(self, term: Term, position: int) -> Iterator[Explanation]:
        for (weighed, postings, usual, damping), times in term.times(position):
            length = postings.lengths[position]
            factors = (
                leaf("times", times),
                leaf("the field's weight", weighed.weight),
                leaf(f"length: {length} words, usually {usual:.1f}", damping[length]),
            )
            texts = weighed.texts(self.corpus.entries[position])
            node = Explanation.product(f"in the {weighed.label}", factors)
            yield node._replace(detail=Excerpt(weighed.label, weighed.tier, texts, term.term))

    def _scored(self, weighed: Weighed) -> ScoredField:
        postings = self.corpus.postings(weighed.field)
        lengths = list(filter(None, compress(postings.lengths, self.visible.flags)))
        usual = sum(lengths) / (len(lengths) or 1)
        return ScoredField(weighed, postings, usual, {n: damping(n, usual) for n in set(lengths)})

    def _focus(self) -> "array[float]":
        """An entry about one thing is a better answer than one that mentions everything."""
        breadths = [0.0] * self.corpus.size
        for weighed in SHORT_FIELDS:
            distinct = self.corpus.postings(weighed.field).distinct
            breadths = list(map(add, breadths, map(weighed.weight.__mul__, distinct)))
        usual = math.fsum(compress(breadths, self.visible.flags)) / (self.visible.count or 1)
        return array("d", map(cache(partial(_focus, usual)), breadths))


def strength(count: float) -> float:
    """From 0 towards 1: each further occurrence adds less."""
    return count / (count + K1)


def damping(length: int, usual: float) -> float:
    return round(1 / (1 - weights.B + weights.B * length / usual), 3)


def _focus(usual: float, breadth: float) -> float:
    ratio = math.sqrt(math.sqrt(usual / (breadth or 1)))
    return round(min(max(ratio, weights.LEAST_FOCUS), weights.MOST_FOCUS), 3)


def _specificity(word: str) -> float:
    # A longer number that is no year is often a status, a port or part of a code.
    is_year = len(word) == 4 and word.startswith(("19", "20"))
    is_bare = (len(word) < 3 or is_year) if word.isdigit() else len(word) == 1
    is_bare &= not is_unspaced(word)
    return round(math.sqrt(weights.BARE_NUMBER if is_bare else english().weight(word) / 100), 3)
