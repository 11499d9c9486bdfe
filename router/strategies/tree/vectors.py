"""TF-IDF vectors of unit length, in whole billionths so that every platform agrees."""

import math
from array import array
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

from router.index.corpus import Corpus
from router.index.fields import DESCRIPTION, NAME, OPEN_FIRST, TAGS
from router.index.mask import Mask
from router.index.postings import summed

UNIT = 10**9
FIELDS = (NAME, DESCRIPTION, TAGS, OPEN_FIRST)


def times(first: int, second: int) -> int:
    """The product of two weights, rounded. It never falls as either grows, so bounds hold."""
    return (first * second + UNIT // 2) // UNIT


class TfIdf:
    """Each term's weight in the entries that have it, worked out when it is first asked for."""

    def __init__(self, corpus: Corpus) -> None:
        self._size = corpus.size
        self.fields = list(filter(None, map(corpus.postings, FIELDS)))
        self._lengths = array("Q", corpus.summary("tree_lengths", self._vector_lengths))
        # A term's idf, and the positions and weights of the entries that have it.
        self.terms = corpus.cache(self._term, lambda found: 300 + 8 * len(found[1]))

    def of_problem(self, counts: Mapping[str, int], visible: Mask) -> dict[str, int]:
        """The weights of a problem's terms. One that only hidden entries have is as if unknown."""
        is_visible, found = visible.flags.__getitem__, self.terms
        known = {t: found[t][0] for t in counts if any(map(is_visible, found[t][1]))}
        unknown = self._idf(0)
        raw = {term: count * known.get(term, unknown) for term, count in counts.items()}
        length = _length(raw.values())
        return {term: raw[term] * UNIT // length for term in known}

    def by_entry(self) -> list[dict[str, int]]:
        """Every entry's term counts, read back from the index."""
        counted: list[dict[str, int]] = [{} for _ in range(self._size)]
        for field in self.fields:
            for term, (positions, counts) in field.items():
                for own, count in zip(map(counted.__getitem__, positions), counts, strict=True):
                    own[term] = own.get(term, 0) + count
        return counted

    def _term(self, term: str) -> tuple[int, Sequence[int], Sequence[int]]:
        counts, lengths = summed(self.fields, term), self._lengths
        idf = self._idf(len(counts))
        unit = idf * UNIT
        weights = [(unit if n == 1 else n * unit) // lengths[at] for at, n in counts.items()]
        return idf, array("I", list(counts)), array("I", weights)

    def _vector_lengths(self) -> bytes:
        counted = self.by_entry()
        idf = {term: self._idf(n) for term, n in Counter(chain.from_iterable(counted)).items()}
        lengths = [_length([n * idf[term] for term, n in own.items()]) for own in counted]
        return array("Q", lengths).tobytes()

    def _idf(self, frequency: int) -> int:
        return round((1 + math.log((self._size + 1) / (frequency + 1))) * UNIT)


def _length(values: Iterable[int]) -> int:
    return math.isqrt(sum([value * value for value in values]))
