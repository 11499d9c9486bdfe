"""BM25F (Robertson, Zaragoza and Taylor, 2004): a term's rarity, and its strength in an entry.

Every factor is rounded before it is used, so that platforms agree and a reader can redo the sum.
"""

import math
from array import array
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from operator import add
from sys import getsizeof
from typing import NamedTuple

from router.index.corpus import Corpus
from router.index.postings import Posting, Postings, count_in
from router.strategies.weighted.fields import FIELDS, MARKS, REFUSED, Weighed
from router.strategies.weighted.settings import K1, LEAST_FOCUS, LEAST_LENGTH_FACTOR, MOST_FOCUS, B


def logarithm(number: float) -> float:
    return round(math.log(number), 4)


def rarity(holders: int, size: int) -> float:
    """Lucene's idf, ln((N + 1) / (n + 0.5)), which is never negative."""
    return round(logarithm(size + 1) - logarithm(holders + 0.5), 4)


def length_factor(length: int, average: float) -> float:
    """An occurrence counts for less in a long field."""
    return max(round(1 / (1 - B + B * length / average), 2), LEAST_LENGTH_FACTOR)


def focus(breadth: int, usual: float) -> float:
    """An entry about one thing is a better answer than one that mentions everything."""
    ratio = math.sqrt(math.sqrt(usual / (breadth or 1)))
    return round(min(max(ratio, LEAST_FOCUS), MOST_FOCUS), 3)


class ScoredField(NamedTuple):
    """`units` has, for each entry, what one occurrence in this field counts for."""

    weighed: Weighed
    postings: Postings
    units: Sequence[float]


class Statistics:
    """What the formula needs of the whole catalog."""

    def __init__(self, corpus: Corpus, include_notes: bool) -> None:
        self.size = corpus.size
        self.include_notes = include_notes
        self.marks = corpus.postings(MARKS)
        wanted = [weighed for weighed in FIELDS if include_notes or weighed.tier != "notes"]
        found = [(weighed, corpus.postings(weighed.field)) for weighed in wanted]
        held = [(weighed, postings) for weighed, postings in found if postings]
        name = "weighted-factors" if include_notes else "weighted-factors-without-notes"
        factors = array("d", corpus.summary(name, partial(_factors, held, self.size)))
        *units, self.focus = (
            factors[self.size * number : self.size * (number + 1)]
            for number in range(len(held) + 1)
        )
        self.fields = [ScoredField(*pair, own) for pair, own in zip(held, units, strict=True)]
        self.rarity: Callable[[int], float] = cache(partial(rarity, size=self.size or 1))
        self.rarest = self.rarity(1)
        # Every row of a result asks after the same terms.
        self._holding = corpus.cache(partial(_holding, self.fields), _byte_size)

    def counts(self, term: str) -> dict[int, float]:
        """The weighted count of a term in each entry that has it, and does not disown it."""
        counts: dict[int, float] = {}
        get = counts.get
        for _, postings, units in self.fields:
            positions, times = postings.of(term)
            if positions:
                for position, number in zip(positions, times):  # noqa: B905
                    counts[position] = get(position, 0) + number * units[position]
        if counts:
            for position in self.marks.positions(REFUSED + term):
                counts.pop(position, None)
        return counts

    def points(self, worth: float, counts: dict[int, float]) -> list[int]:
        """What a word of some worth earns in each of those entries."""
        focus = self.focus
        return [
            int(worth * focus[position] * count / (count + K1)) + 1
            for position, count in counts.items()
        ]

    def times(self, term: str, position: int) -> list[tuple[ScoredField, int]]:
        """The fields of one entry that have a term, and how often."""
        found = [
            (field, times)
            for field, posting in self._holding[term]
            if (times := count_in(posting, position))
        ]
        return [] if found and self.marks.count(REFUSED + term, position) else found


def _holding(fields: Sequence[ScoredField], term: str) -> list[tuple[ScoredField, Posting]]:
    found = [(field, field.postings.of(term)) for field in fields]
    return [(field, posting) for field, posting in found if posting[0]]


def _byte_size(held: list[tuple[ScoredField, Posting]]) -> int:
    return getsizeof(held) + sum([112 + sum(map(getsizeof, posting)) for _, posting in held])


def _factors(fields: Sequence[tuple[Weighed, Postings]], size: int) -> bytes:
    """Each field's `units`, and then each entry's focus."""
    factors, breadths = array("d"), [0] * size
    for weighed, postings in fields:
        factors.fromlist(_units(weighed, postings))
        share = round(100 * weighed.weight / (weighed.weight + K1))
        breadths = list(map(add, breadths, map(share.__mul__, postings.distinct)))
    factors.fromlist(_each(partial(focus, usual=sum(breadths) / (size or 1)), breadths))
    return factors.tobytes()


def _units(weighed: Weighed, postings: Postings) -> list[float]:
    average = postings.average_length
    return _each(lambda length: weighed.weight * length_factor(length, average), postings.lengths)


def _each(work_out: Callable[[int], float], numbers: Iterable[int]) -> list[float]:
    """A function of each number, worked out once for each that differs."""
    results = {number: work_out(number) for number in set(numbers)}
    return list(map(results.__getitem__, numbers))
