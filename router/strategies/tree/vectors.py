"""TF-IDF vectors of unit length, in whole billionths so that every platform agrees."""

import math
from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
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
    """Each term's weight in the visible entries that have it, worked out when first asked for."""

    def __init__(self, corpus: Corpus, visible: Mask) -> None:
        self._entries, self._visible = corpus.entries, visible
        self._fields = list(filter(None, map(corpus.postings, FIELDS)))
        self._lengths = array("Q", summary_of(corpus, visible, "tree_lengths", self._all_lengths))
        # A term's idf, and its weight in each entry that has it.
        self.terms = corpus.cache(self._term, lambda found: 300 + 80 * len(found[1]))

    def of_problem(self, counts: Mapping[str, int]) -> dict[str, int]:
        """The weights of a problem's known terms. Unknown ones only lengthen its vector."""
        raw = {term: count * self.terms[term][0] for term, count in counts.items()}
        length = _length(raw.values())
        return {term: raw[term] * UNIT // length for term in counts if self.terms[term][1]}

    def _term(self, term: str) -> tuple[int, dict[int, int]]:
        flags, lengths = self._visible.flags, self._lengths
        counts = {at: n for at, n in summed(self._fields, term).items() if flags[at]}
        idf = self._idf(len(counts))
        return idf, {at: n * idf * UNIT // lengths[at] for at, n in counts.items()}

    def _all_lengths(self) -> bytes:
        counted = [
            Counter(term for field in FIELDS for term in field.terms(entry) if is_visible)
            for entry, is_visible in zip(self._entries, self._visible.flags, strict=True)
        ]
        idf = {term: self._idf(n) for term, n in Counter(chain.from_iterable(counted)).items()}
        lengths = [_length([n * idf[term] for term, n in own.items()]) for own in counted]
        return array("Q", lengths).tobytes()

    def _idf(self, frequency: int) -> int:
        return round((1 + math.log((self._visible.count + 1) / (frequency + 1))) * UNIT)


def summary_of(corpus: Corpus, visible: Mask, name: str, make: Callable[[], bytes]) -> bytes:
    """Only the whole corpus's is saved, since there may be any number of scopes."""
    return corpus.summary(name, lambda: [make()])[0] if visible.count == corpus.size else make()


def _length(values: Iterable[int]) -> int:
    return math.isqrt(sum([value * value for value in values]))
