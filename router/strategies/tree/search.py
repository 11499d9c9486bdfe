"""Beam search that misses nothing: a branch's score is a ceiling for every entry below it."""

from collections.abc import Iterator, Sequence
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from router.strategies.tree.index import Bounds, TreeIndex
from router.strategies.tree.vectors import UNIT, times

# Negated score, first position below, node: sorts best first, with ties in slug order.
Scored = tuple[int, int, int]


class Beam(NamedTuple):
    width: int
    max_depth: int
    confidence_gap: float


class Level(NamedTuple):
    """One step of the beam: the branches it opened, and whether a close call widened it."""

    kept: list[Scored]
    widened: bool


class BeamSearch:
    """One descent. It notes what it did, for the trace."""

    def __init__(self, index: TreeIndex, problem: Sequence[tuple[int, Bounds]], beam: Beam) -> None:
        self._index = index
        self._problem = problem
        self._beam = beam
        self.levels: list[Level] = []
        self.reopened: list[Scored] = []
        # Entries not yet returned and branches not opened.
        self.waiting: list[Scored] = []
        self.scored = 0

    def best_first(self) -> Iterator[tuple[int, int]]:
        """Positions with their scores, in exactly the order of a search of every entry."""
        self._descend()
        waiting, size = self.waiting, self._index.size
        heapify(waiting)
        while waiting:
            best = negated, _, node = heappop(waiting)
            if node < size:
                yield node, -negated
            else:
                self.reopened.append(best)
                for child in self._open(node):
                    heappush(waiting, child)

    def _descend(self) -> None:
        """Follow the best few branches down, and set aside everything else that was scored."""
        width, max_depth, confidence_gap = self._beam
        size = self._index.size
        found = self._open(self._index.root)
        for _ in range(max_depth - 1):
            branches = sorted([scored for scored in found if scored[2] >= size])
            if not branches:
                break
            is_close = len(branches) > 1 and branches[1][0] - branches[0][0] < confidence_gap * UNIT
            kept = branches[: width + is_close]
            self.levels.append(Level(kept, len(kept) > width))
            self.waiting += [scored for scored in found if scored[2] < size] + branches[len(kept) :]
            found = [child for _, _, branch in kept for child in self._open(branch)]
        self.waiting += found

    def _open(self, branch: int) -> list[Scored]:
        """Score the children that share a term with the problem."""
        scores: dict[int, int] = {}
        for asked, bounds in self._problem:
            for child, weight in bounds.get(branch, {}).items():
                scores[child] = scores.get(child, 0) + times(asked, weight)
        self.scored += len(self._index.children[branch])
        first = self._index.first
        return [(-score, first[child], child) for child, score in scores.items()]
