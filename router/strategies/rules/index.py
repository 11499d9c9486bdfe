"""The rules as vectors of term counts, and a query's overlap with them."""

import math
from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from router.catalog.entry import Entry
from router.index.corpus import Corpus
from router.index.fields import read_problem
from router.index.lanes import column
from router.index.mask import Mask
from router.index.parts import Record
from router.index.postings import summed
from router.strategies.rules.scoring import FIELDS
from router.text.passage import first_words

# A term's part in a rule's unit vector is rounded up to one of this many steps.
UNIT_STEPS = 128


class RuleTerm(NamedTuple):
    """The rules that have a term, and its steps in each. A common term has them as lanes too."""

    positions: Sequence[int]
    steps: bytes
    count_in: Callable[[int], int | None]
    step_lanes: int
    presence_lanes: int

    def byte_size(self) -> int:
        lanes = self.step_lanes.bit_length()
        return 500 + (lanes // 2 + 5 * len(self.steps) if lanes else 80 * len(self.steps))


class RuleVectors:
    """The length of each rule's vector, and each term's part in them."""

    def __init__(self, corpus: Corpus) -> None:
        self.fields = list(filter(None, map(corpus.postings, FIELDS)))
        self.lengths = corpus.records(_LENGTHS).numbers("d")
        self.terms = corpus.cache(self._term, RuleTerm.byte_size)

    def _term(self, term: str) -> RuleTerm:
        lengths, counts = self.lengths, summed(self.fields, term)
        steps = {p: math.ceil(UNIT_STEPS * count / lengths[p]) for p, count in counts.items()}
        presence = column(dict.fromkeys(steps, 1), len(lengths)).lanes
        step_lanes = presence and column(steps, len(lengths)).lanes
        count_in: Callable[[int], int | None] = counts.get
        if presence and max(counts.values()) < 256:
            dense = bytearray(len(lengths))
            for position, count in counts.items():
                dense[position] = count
            count_in = dense.__getitem__
        return RuleTerm(array("I", steps), bytes(steps.values()), count_in, step_lanes, presence)


class Overlap:
    """A query's term counts against the rules'."""

    def __init__(self, vectors: RuleVectors, query: str, visible: Mask) -> None:
        self._lengths = vectors.lengths
        self.query = query
        self._read, asked = read_problem(query, vectors.fields, visible)
        self.counts = Counter(asked)
        self.length = _length(self.counts.values())
        # Each term that some rule has, with how often the query has it.
        found = ((vectors.terms[term], times) for term, times in self.counts.items())
        self.known = [(term, times) for term, times in found if term.steps]

    @cached_property
    def words(self) -> dict[str, str]:
        return first_words(self._read)

    def sharing(self) -> Iterable[int]:
        """The rules that share a term with the query, once for each term."""
        return chain.from_iterable(term.positions for term, _ in self.known)

    def measures(self, position: int) -> tuple[float, float]:
        """The cosine with a rule, and the share of the query's distinct terms that it has."""
        shared = [n * times for term, times in self.known if (n := term.count_in(position))]
        return (
            sum(shared) / (self.length * self._lengths[position]),
            len(shared) / (len(self.counts) or 1),
        )


def _length(counts: Iterable[int]) -> float:
    """A vector's length; 1 for an empty one, which only ever divides 0."""
    return math.sqrt(sum([count * count for count in counts])) or 1.0


def _rule_length(entry: Entry) -> list[float]:
    return [_length(Counter(chain.from_iterable([f.terms(entry) for f in FIELDS])).values())]


_LENGTHS = Record.of_numbers("rules_lengths", "d", _rule_length)
