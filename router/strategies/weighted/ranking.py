"""The rows in order of score, down to the first that is not sure enough."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import count, takewhile
from threading import Lock

from router.model import fate
from router.model.explanation import Explanation
from router.model.fate import Fate
from router.model.row import Row
from router.strategies.weighted import weights
from router.strategies.weighted.account import account
from router.strategies.weighted.confidence import Evidence, confidence
from router.strategies.weighted.scores import Scores

NO_SHARED_WORD = "No word of the problem is in the entry, and they are not alike in meaning."


class WeightedRanking:
    """Rows are made as they are read, since each one's confidence waits for the one above."""

    def __init__(self, scores: Scores, min_confidence: float) -> None:
        self.scores = scores
        self._least = min_confidence
        self._evidence = cache(Evidence)
        self._unread, self._lock = scores.ranked(), Lock()
        self._read: list[Row] = []

    def rows(self) -> Iterator[Row]:
        return takewhile(self._is_sure, self._all_rows())

    def count(self) -> int:
        return sum(1 for _ in self.rows()) if self._least else self.scores.count()

    def row(self, position: int) -> Row | None:
        if not self.scores.score(position):
            return None
        for row in self._all_rows():
            if row.position == position:
                return row
            if not (self._is_sure(row) and row.confidence):
                return self._row(position, row.confidence or 0)
        return None

    def rejection(self, position: int) -> Fate | None:
        row = self.row(position)
        if row is None:
            return Fate(fate.NO_EVIDENCE, NO_SHARED_WORD)
        return None if self._is_sure(row) else Fate(fate.UNDER_THRESHOLD, f"Its {self._short(row)}")

    @property
    def has_evidence(self) -> bool:
        return next(self._all_rows(), None) is not None

    @property
    def reason(self) -> str:
        """Why there are no rows, when there are none."""
        for best in self._all_rows():
            return f"The best match is too weak: its {self._short(best)}"
        return "No entry has a word of the problem in its favour, or is like it in meaning."

    def _is_sure(self, row: Row) -> bool:
        return (row.confidence or 0) >= self._least

    def _short(self, row: Row) -> str:
        return f"confidence is {row.confidence}, under min_confidence {self._least}."

    def _all_rows(self) -> Iterator[Row]:
        for place in count():
            with self._lock:
                if place == len(self._read):
                    if (position := next(self._unread, None)) is None:
                        return
                    above = self._read[-1].confidence if place else 1
                    self._read.append(self._row(position, above or 0))
            yield self._read[place]

    def _row(self, position: int, at_most: float) -> Row:
        scores, sure = self.scores, self._confidence(position, at_most)
        entry, place = scores.whole.index.corpus.entries[position], scores.places.get(position)
        return Row(
            entry,
            position,
            scores.score(position),
            partial(account, scores, confidence=sure),
            sure.value,
            section=lambda _: place.section(entry) if place else None,
        )

    def _confidence(self, position: int, at_most: float) -> Explanation:
        scores = self.scores
        lifts = {lift.how: lift for lift in scores.lifts.get(position, ())}
        if "named" in lifts:
            return Explanation.leaf("confidence: it is named outright", min(1.0, at_most))
        place = scores.places.get(position)
        quoted = {term.term for term in place.quoted} if place else set()
        found = [self._evidence(scores.whole).of(position, quoted, "evidence in the whole problem")]
        if part := scores.answers.get(position):
            in_part = self._evidence(part).of(position, quoted, "evidence in its part")
            share = Explanation.leaf("share for the first row", weights.FIRST_BY_ITS_PART)
            as_first = Explanation.product("evidence", [share, in_part])
            found.append(in_part if self._read else as_first)
        if "replaces" in lifts:
            old = scores.whole.index.corpus.position_of[lifts["replaces"].word]
            found.append(self._evidence(scores.whole).of(old, (), "evidence for what it replaces"))
        return confidence(max(found, key=lambda node: node.value), at_most)
