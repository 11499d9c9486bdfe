"""The rows in order, and how far each can be trusted."""

from collections.abc import Iterator, Mapping
from itertools import chain
from typing import Any

from router.index.corpus import Corpus
from router.index.mask import Mask
from router.model import fate
from router.model.fate import Fate
from router.model.row import Account, Row
from router.strategies.weighted import settings
from router.strategies.weighted.confidence import WORDS_ALONE, Confidence, expected_points, thinness
from router.strategies.weighted.conversation import doubt, talk
from router.strategies.weighted.ledger import Ledger, Sources
from router.strategies.weighted.meaning import NO_LIKENESS, Meaning
from router.strategies.weighted.problem import Problem
from router.strategies.weighted.terms import QueryTerm
from router.strategies.weighted.totals import Stances, totals_of

NO_SHARED_WORD = "No word of the problem is in the entry, and they are not alike in meaning."
# Where this many entries are for conversation, so are many real requests.
_CHATTY_SHARE = 0.25
# An entry for conversation that earns this share of the expected points is what was asked for.
_ANSWERS = 0.27
# So is any entry that earns this share by meaning alone.
_SAYS_THE_SAME = 0.75
# Below `_CHATTY_SHARE`, each such share of the catalog adds one to the divisor of the log odds.
_EASING_SHARE = 0.125
# Log odds that leave rows unless the caller is strict: "retry" alone may be a turn or a search.
_LEAVES_ROWS = 1.7


class WeightedRanking:
    """Entries named outright come first, lifted by the points that it takes."""

    def __init__(
        self,
        corpus: Corpus,
        problem: Problem,
        meaning: Meaning | None,
        allowed: Mask,
        min_confidence: float,
    ) -> None:
        self._corpus = corpus
        self._problem = problem
        self._min_confidence = min_confidence
        self._ledgers: dict[int, Ledger] = {}
        expected = expected_points(problem.weight, problem.lookup.statistics.rarest)
        self._likeness = meaning.likeness(problem, expected) if meaning else NO_LIKENESS
        stances = corpus.derived(Stances)
        self._totals, self._inherited = totals_of(problem, self._likeness, stances, allowed)
        self._unread: Iterator[int] | None = self._totals.ranked()
        self._best = next(self._unread, None)
        self._best_points = 0 if self._best is None else self._totals.points[self._best]
        self._lifts = self._lift_named(allowed) if problem.named else {}
        witnesses = self._witnesses()
        by_meaning = self._likeness.column.at(self._best or 0) / expected if meaning else 0
        is_keywords = len(witnesses) == len(problem.said)
        self.talk = self._talk(stances, expected, is_keywords or by_meaning > _SAYS_THE_SAME)
        self.is_conversation = self.talk > 0
        expected *= thinness(witnesses, problem.weight, by_meaning) * doubt(self.talk)
        if not meaning:
            expected *= WORDS_ALONE
        self._confidence = Confidence(self._best_points, expected)
        self._floor = self._confidence.points_for(min_confidence)

    def rows(self) -> Iterator[Row]:
        points, lifts = self._totals.points, self._lifts
        if lifts:
            yield from map(self._row, sorted(lifts, key=lambda p: (-points[p] - lifts[p], p)))
        if self._best is None:
            return
        # The first reader goes on with the search that found the best.
        rest, self._unread = self._unread, None
        for position in chain((self._best,), rest) if rest else self._totals.ranked():
            if points[position] < self._floor:
                return
            if position not in lifts:
                yield self._row(position)

    @property
    def has_evidence(self) -> bool:
        return bool(self._lifts) or self._best is not None

    @property
    def is_only_conversation(self) -> bool:
        """Whether it is conversation, and that leaves no row."""
        return self.is_conversation and not self._lifts and self._best_points < self._floor

    def count(self) -> int:
        return self._count(self._floor)

    def count_with_evidence(self) -> int:
        return self._count(1)

    def row(self, position: int) -> Row | None:
        has_evidence = self._totals.points[position] or position in self._lifts
        return self._row(position) if has_evidence else None

    def rejection(self, position: int) -> Fate | None:
        row = self.row(position)
        if row is None:
            columns = (*self._problem.columns(), self._likeness.column)
            if any(column.at(position) for column in columns):
                return Fate(fate.NO_EVIDENCE, "What counts against it outweighs what matches.")
            return Fate(fate.NO_EVIDENCE, NO_SHARED_WORD)
        if position in self._lifts or row.score >= self._floor:
            return None
        lead = "The problem reads as conversation, so its" if self.is_conversation else "Its"
        return Fate(fate.UNDER_THRESHOLD, f"{lead} {self._shortfall(row)}")

    @property
    def reason(self) -> str:
        """Why there are no rows, when there are none."""
        if self._best is None:
            return "No entry has a word of the problem in its favour, or is like it in meaning."
        shortfall = self._shortfall(self._row(self._best))
        if self.is_conversation:
            return f"This reads as conversation, not as a request: the best match's {shortfall}"
        return f"The best match is too weak: its {shortfall}"

    def ledger(self, position: int) -> Ledger:
        """An entry's points by word and tier."""
        if position not in self._ledgers:
            sources = Sources(self._corpus, self._problem, self._likeness, self._inherited)
            points, lift = self._totals.points[position], self._lifts.get(position, 0)
            self._ledgers[position] = Ledger(sources, position, points, lift)
        return self._ledgers[position]

    def _talk(self, stances: Stances, expected: float, is_asked_for: bool) -> float:
        """The problem's log odds of being conversation, as far as that counts against it here."""
        log_odds = talk(self._problem.all_facts())
        if log_odds <= 0:
            return log_odds
        is_answered = self._best in stances.chatty and self._best_points > _ANSWERS * expected
        if is_asked_for or is_answered:
            log_odds = min(log_odds, _LEAVES_ROWS)
        share = len(stances.chatty) / (self._corpus.size or 1)
        if share > _CHATTY_SHARE:
            return round(log_odds / 4, 2)
        eased = round(log_odds / (1 + share / _EASING_SHARE), 2)
        return max(eased, min(log_odds, _LEAVES_ROWS))

    def _witnesses(self) -> list[QueryTerm]:
        best, terms = self._best, self._problem.terms.values()
        return [] if best is None else [found for found in terms if found.column.at(best)]

    def _shortfall(self, row: Row) -> str:
        return f"confidence is {row.confidence}, under min_confidence {self._min_confidence}."

    def _count(self, floor: int) -> int:
        lifted = sum(self._totals.points[position] < floor for position in self._lifts)
        return self._totals.count(floor) + lifted

    def _lift_named(self, allowed: Mask) -> dict[int, int]:
        """One more than the best total; twice that for a slug spelled to the letter."""
        lift = 1 + (self._best_points or settings.SCALE)
        return {
            position: lift * (2 if text == self._corpus.slugs[position] else 1)
            for position, text in self._problem.named.items()
            if position in allowed
        }

    def _row(self, position: int) -> Row:
        points, lift = self._totals.points[position], self._lifts.get(position, 0)
        confidence = 1.0 if lift else self._confidence.of(points)
        entry = self._corpus.entries[position]
        return Row(
            entry,
            position,
            points + lift,
            self._account,
            confidence,
            breakdown=self._bars,
            details=self._words,
            remark=self._remark,
        )

    def _bars(self, position: int) -> dict[str, float]:
        return self.ledger(position).by_tier()

    def _words(self, position: int) -> Mapping[str, Any]:
        return self.ledger(position).details()

    def _remark(self, position: int) -> str:
        return self.ledger(position).remark()

    def _account(self, position: int) -> Account:
        from router.strategies.weighted.account import account

        return account(self.ledger(position))
