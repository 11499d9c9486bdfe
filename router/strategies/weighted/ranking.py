"""The rows in order of score, down to the first that is not sure enough."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import count, takewhile
from operator import itemgetter
from threading import Lock

from router.model import fate
from router.model.explanation import Explanation
from router.model.fate import Fate
from router.model.row import Row
from router.strategies.weighted import weights
from router.strategies.weighted.account import account
from router.strategies.weighted.confidence import Clues, Confidence
from router.strategies.weighted.scores import Scores

NO_SHARED_WORD = "No word of the problem is in the entry, and they are not alike in meaning."


class WeightedRanking:
    """Rows are made as they are read, since each one's confidence waits for the one above."""

    def __init__(self, scores: Scores, min_confidence: float) -> None:
        self.scores = scores
        self._least = min_confidence
        self._clues_of = cache(Clues)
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
                    above = self._read[-1].confidence if place else 1.0
                    self._read.append(self._row(position, above or 0))
            yield self._read[place]

    def _row(self, position: int, at_most: float) -> Row:
        scores = self.scores
        entry, place = scores.whole.index.corpus.entries[position], scores.sections.get(position)
        if any(lift.how == "named" for lift in scores.lifts.get(position, ())):
            sure, why = at_most, partial(Explanation.leaf, "confidence: it is named", at_most)
        else:
            own, best = max([(c.own, c) for c in self._confidences(position)], key=itemgetter(0))
            sure, why = min(own, at_most), partial(best.explain, at_most)
        explain = partial(account, scores, explain_confidence=why)
        section = place.section(entry) if place and place.stands_out else None
        return Row(entry, position, scores.score(position), explain, sure, section)

    def _confidences(self, position: int) -> Iterator[Confidence]:
        scores, place = self.scores, self.scores.sections.get(position)
        whole, quoted = self._clues_of(scores.whole), place.quoted if place else []
        kept = [(d.says, d.factor) for d in scores.discounts if position in d.positions]
        # A runner-up mostly shows again the words that the first row has answered.
        share = round(scores.score(position) / self._read[0].score, 3) if self._read else 1
        behind = [("its share of the best score", share)] * (share < 1)
        yield Confidence("the whole problem", whole.of(position, quoted), kept + behind)
        if part := scores.answers.get(position):
            as_first = [] if self._read else [("share for a first row", weights.FIRST_BY_ITS_PART)]
            yield Confidence("its part", self._clues_of(part).of(position, quoted), kept + as_first)
        for lift in scores.lifts.get(position, ()):
            if lift.how == "replaces":
                old = scores.whole.index.corpus.position_of[lift.word]
                yield Confidence("the entry that it replaces", whole.of(old))
