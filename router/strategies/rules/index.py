"""The rules as vectors of term counts, and a query's overlap with them."""

import math
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import chain

from router.catalog.entry import Entry
from router.index.corpus import Corpus
from router.index.fields import read_problem
from router.index.mask import Mask
from router.index.parts import Record
from router.index.postings import summed
from router.strategies.rules.scoring import FIELDS, most_boost
from router.text.passage import first_words


class Overlap:
    """A query's term counts against the rules'."""

    def __init__(self, corpus: Corpus, query: str, visible: Mask) -> None:
        fields = list(map(corpus.postings, FIELDS))
        self._lengths = corpus.records(_LENGTHS).numbers("d")
        self.query = query
        self._read, asked = read_problem(query, fields, visible)
        self.counts = Counter(asked)
        self._length = _length(self.counts.values())
        # For each rule that shares a term: how many it shares, and the dot product.
        self.shared: Counter[int] = Counter()
        self._products = [0] * corpus.size
        for term, times in self.counts.items():
            held = summed(fields, term)
            self.shared.update(held.keys())
            for position, count in held.items():
                self._products[position] += times * count

    @cached_property
    def words(self) -> dict[str, str]:
        return first_words(self._read)

    def measures(self, position: int) -> tuple[float, float]:
        """The cosine with a rule, and the share of the query's distinct terms that it has."""
        return (
            self._products[position] / (self._length * self._lengths[position]),
            self.shared[position] / (len(self.counts) or 1),
        )


def _length(counts: Iterable[int]) -> float:
    """A vector's length; 1 for an empty one, which only ever divides 0."""
    return math.sqrt(sum([count * count for count in counts])) or 1.0


def _rule_length(entry: Entry) -> list[float]:
    return [_length(Counter(chain.from_iterable([f.terms(entry) for f in FIELDS])).values())]


_LENGTHS = Record.of_numbers("rules_lengths", "d", _rule_length)
PRIORITIES = Record.of_numbers("rules_priorities", "B", lambda entry: [entry.priority])
MOST_BOOSTS = Record.of_numbers("rules_most_boosts", "d", lambda entry: [most_boost(entry)])
