"""Exact tiered scores, worked out only for entries whose ceiling can still reach the top."""

from collections.abc import Iterator, Sequence
from itertools import starmap

from router.catalog.entry import Entry
from router.index.lanes import Totals
from router.index.records import Records
from router.model import fate
from router.model.fate import Fate
from router.model.row import TIERS, Account, Row
from router.stages.ranking import Ranking
from router.strategies.tiered.scoring import NormalisedProblem, Weights, field_match


class TieredRanking(Ranking):
    def __init__(
        self,
        entries: Sequence[Entry],
        tiers: list[tuple[Records, Weights]],
        problem: NormalisedProblem,
        ceilings: Totals,
    ) -> None:
        self._entries = entries
        self._tiers = tiers
        self._problem = problem
        self._ceilings = ceilings

    @property
    def reason(self) -> str:
        return self._why_none("No entry in scope has a field that")

    def rows(self) -> Iterator[Row]:
        return starmap(self._row, self._ceilings.best_first(self._score))

    def count(self) -> int:
        if not self._has_zero_weight:
            return self._ceilings.count()
        return sum(1 for _ in self.rows())

    def row(self, position: int) -> Row | None:
        score = self._score(position)
        return self._row(position, score) if score else None

    def rejection(self, position: int) -> Fate | None:
        if self.row(position):
            return None
        return Fate(fate.NO_EVIDENCE, self._why_none("It has no field that"))

    @property
    def _has_zero_weight(self) -> bool:
        return not all(all(weights) for _, weights in self._tiers)

    def _why_none(self, opening: str) -> str:
        lack = "shares a word or phrase with the problem."
        if self._has_zero_weight:
            lack = "earns points: what matches, if anything, has a weight of 0."
        return f"{opening} {lack}" + " Notes are off." * (len(self._tiers) < len(TIERS))

    def _score(self, position: int) -> int | None:
        """The sum of each tier's best field."""
        total = 0
        for texts, weights in self._tiers:
            fields = texts[position].decode().split("\n")[1:-1]
            matches = (field_match(field, self._problem) for field in fields)
            total += max((times * getattr(weights, how) for how, times in matches), default=0)
        return total or None

    def _row(self, position: int, score: int) -> Row:
        return Row(self._entries[position], position, score, self._account)

    def _account(self, position: int) -> Account:
        from router.strategies.tiered.account import account

        weights = [weights for _, weights in self._tiers]
        return account(self._entries[position], self._problem, weights)
