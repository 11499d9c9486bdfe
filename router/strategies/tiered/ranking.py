"""Exact tiered scores, worked out only for entries whose ceiling can still reach the top."""

from collections.abc import Iterator, Sequence
from itertools import starmap

from router.catalog.entry import Entry
from router.index.lanes import Totals
from router.row import TIERS, Account, Row
from router.stages.ranking import PlainRanking
from router.strategies.tiered.index import TierIndex
from router.strategies.tiered.scoring import Problem, Weights, field_match

# Ceilings are stretched so that they differ in a lane's high byte, which is searched fastest.
STRETCH = 64


class TieredRanking(PlainRanking):
    no_evidence = "No field shares a word or phrase with the problem."

    def __init__(
        self,
        entries: Sequence[Entry],
        tiers: list[tuple[TierIndex, Weights]],
        problem: Problem,
        ceilings: Totals,
    ) -> None:
        self._entries = entries
        self._tiers = tiers
        self._problem = problem
        self._phrase = problem.phrase.encode()
        self._times = {token.encode(): times for token, times in problem.tokens.items()}
        self._tokens = frozenset(self._times)
        self._ceilings = ceilings
        self._scored: dict[int, list[int]] = {}

    def rows(self) -> Iterator[Row]:
        return starmap(self._row, self._ceilings.best_first(self._score, STRETCH))

    def count(self) -> int:
        if all(all(weights) for _, weights in self._tiers):
            return self._ceilings.count()
        return sum(1 for _ in self.rows())

    def row(self, position: int) -> Row | None:
        score = self._score(position)
        return self._row(position, score) if score else None

    def _score(self, position: int) -> int | None:
        """The sum of each tier's best field."""
        scores = []
        shared, times_of = self._tokens.intersection, self._times.__getitem__
        for index, weights in self._tiers:
            best, starts = 0, index.texts.starts
            text = index.texts.block[starts[position] : starts[position + 1]]
            if text.find(self._phrase) >= 0:
                for field in text.decode().split("\n")[1:-1]:
                    how, times = field_match(field, self._problem)
                    best = max(best, times * getattr(weights, how))
            elif text:
                for line in text[1:].splitlines():
                    times = sum(map(times_of, shared(line.split())))
                    if times > best:
                        best = times
                best *= weights.token
            scores.append(best)
        self._scored[position] = scores
        return sum(scores) or None

    def _breakdown(self, position: int) -> dict[str, float]:
        return dict(zip(TIERS, [*self._scored[position], 0], strict=False))

    def _row(self, position: int, score: int) -> Row:
        return Row(self._entries[position], position, score, self._account, None, self._breakdown)

    def _account(self, position: int) -> Account:
        from router.strategies.tiered.account import account

        weights = [weights for _, weights in self._tiers]
        return account(self._entries[position], self._problem, weights)
