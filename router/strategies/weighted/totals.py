"""Every candidate's score: words and meaning, then what counts for or against an entry."""

from functools import cached_property
from typing import NamedTuple

from router.index.corpus import Corpus
from router.index.lanes import Totals
from router.index.mask import Mask
from router.strategies.weighted.fields import MARKS, NAMED
from router.strategies.weighted.meaning import Likeness
from router.strategies.weighted.problem import Problem
from router.strategies.weighted.stance import (
    CHATTY,
    DEPRECATED,
    ONLY_READS,
    REPLACED_BY,
    STANCE,
    WRITES,
)

# A question takes half from an entry that changes things.
WRITER_HALVINGS = 1
# An order to change something takes an eighth from an entry that only reads.
READER_HALVINGS = 3
# A deprecated entry keeps a quarter.
DEPRECATED_HALVINGS = 2


class Stances:
    """Who changes things, who only chats, who is deprecated, and who replaces whom."""

    def __init__(self, corpus: Corpus) -> None:
        self._postings = postings = corpus.postings(STANCE)
        self._size = corpus.size
        self.chatty = frozenset(postings.positions(CHATTY))
        self.deprecated = postings.positions(DEPRECATED)
        self.replacements = [
            (old, new)
            for key in postings.starting_with(REPLACED_BY)
            for new in corpus.postings(MARKS).positions(NAMED + key[1:])
            for old in postings.positions(key)
            if new not in self.deprecated
        ]

    @cached_property
    def writers(self) -> Mask:
        return Mask.of(self._postings.positions(WRITES), self._size)

    @cached_property
    def readers(self) -> Mask:
        return Mask.of(self._postings.positions(ONLY_READS), self._size)


class Inherited(NamedTuple):
    """The points that bring an entry level with the deprecated one that names it."""

    points: int
    source: int


def totals_of(
    problem: Problem, likeness: Likeness, stances: Stances, allowed: Mask
) -> tuple[Totals, dict[int, Inherited]]:
    totals = Totals([*problem.columns(), likeness.column], allowed)
    if problem.adjustments:
        for adjustment in sorted(problem.adjustments, key=lambda change: -change.points):
            totals.adjust(adjustment.positions, adjustment.points)
    if problem.is_question:
        totals.reduce(stances.writers, WRITER_HALVINGS)
    elif problem.change:
        totals.reduce(stances.readers, READER_HALVINGS)
    inherited: dict[int, Inherited] = {}
    if stances.deprecated:
        points = totals.points
        for old, new in stances.replacements:
            lacking = points[old] - points[new]
            if new in allowed and lacking > inherited.get(new, (0,))[0]:
                inherited[new] = Inherited(lacking, old)
        for new, (lacking, _) in inherited.items():
            points[new] += lacking
        for old in stances.deprecated:
            points[old] >>= DEPRECATED_HALVINGS
    return totals, inherited
