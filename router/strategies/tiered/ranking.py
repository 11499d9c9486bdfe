"""Exact tiered scores, worked out only for entries whose ceiling can still reach the top."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import starmap

from router.catalog.entry import Entry
from router.index.lanes import Totals
from router.index.records import Records
from router.model import fate
from router.model.fate import Fate
from router.model.row import TIERS, Account, Row
from router.stages.ranking import Ranking
from router.strategies.tiered.scoring import NormalisedProblem, Weights, field_match

# Ceilings are stretched so that they differ in a lane's high byte, which is searched fastest.
STRETCH = 64
# Searching a text for this many tokens is quicker than splitting it.
_FEW_TOKENS = 12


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
        self._phrase = problem.phrase.encode()
        self._times = {f" {token} ".encode(): times for token, times in problem.tokens.items()}
        self._ceilings = ceilings

    @property
    def reason(self) -> str:
        return self._why_none("No entry in scope has a field that")

    def rows(self) -> Iterator[Row]:
        return starmap(self._row, self._ceilings.best_first(self._score, STRETCH))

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
            best, starts = 0, texts.starts
            text = texts.block and texts.block[starts[position] : starts[position + 1]]
            if text and text.find(self._phrase) >= 0:
                for field in text.decode().split("\n")[1:-1]:
                    how, times = field_match(field, self._problem)
                    best = max(best, times * getattr(weights, how))
            elif text:
                best = self._most_tokens(text) * weights.token
            total += best
        return total or None

    def _most_tokens(self, text: bytes) -> int:
        """The most of the problem's tokens, repeats counted, that one of a tier's fields has."""
        times = self._times
        if len(times) > _FEW_TOKENS:
            shared, times_of = self._bare.keys(), self._bare.__getitem__
            return max([sum(map(times_of, shared & line.split())) for line in text.splitlines()])
        spaced = text.replace(b"\n", b" \n ")
        # Each token is counted in every field that has it. A field is known by where it ends.
        by_field: dict[int, int] = {}
        for token in times:
            found = spaced.find(token)
            while found >= 0:
                end = spaced.find(b"\n", found)
                by_field[end] = by_field.get(end, 0) + times[token]
                found = spaced.find(token, end)
        return max(by_field.values()) if by_field else 0

    @cached_property
    def _bare(self) -> dict[bytes, int]:
        return {token.strip(): times for token, times in self._times.items()}

    def _row(self, position: int, score: int) -> Row:
        return Row(self._entries[position], position, score, self._account)

    def _account(self, position: int) -> Account:
        from router.strategies.tiered.account import account

        weights = [weights for _, weights in self._tiers]
        return account(self._entries[position], self._problem, weights)
