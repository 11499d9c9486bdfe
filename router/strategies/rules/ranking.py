"""Rules in order: by score, or by priority when routing is off."""

from collections.abc import Iterator
from functools import cached_property

from router.index.lanes import best_first
from router.model import fate
from router.model.explanation import DECIMALS, format_number
from router.model.fate import Fate
from router.model.row import Account, Row
from router.stages.run import Run
from router.strategies.rules.index import MOST_BOOSTS, PRIORITIES, Overlap
from router.strategies.rules.scoring import (
    Parts,
    RulesSettings,
    age_in_days,
    part_weights,
    score_of,
    standing,
)
from router.text.display import counted

NO_SHARED_WORD = "It shares no word with the query."
# More than rounding can add to a score.
_MARGIN = 1e-6


class PriorityRanking:
    """Every candidate, by priority and then slug."""

    def __init__(self, run: Run, settings: RulesSettings, overlap: Overlap) -> None:
        self._corpus = run.corpus
        self._entries = run.corpus.entries
        self._candidates = run.candidates
        self._costs = run.costs
        self._now = run.query.now
        self._weights = part_weights(settings)
        self._overlap = overlap

    @property
    def reason(self) -> str:
        return "No rule is left to pack."

    def rows(self) -> Iterator[Row]:
        priorities = self._corpus.records(PRIORITIES).block
        return map(self._row, sorted(self._candidates, key=priorities.__getitem__))

    def count(self) -> int:
        return self._candidates.count

    def row(self, position: int) -> Row | None:
        return self._row(position)

    def rejection(self, position: int) -> Fate | None:
        return None

    def _measures(self, position: int) -> Parts:
        entry = self._entries[position]
        own = standing(entry.priority, age_in_days(entry, self._now), self._costs.of(entry))
        return Parts(*self._overlap.measures(position), *own)

    def _row(self, position: int) -> Row:
        measures = self._measures(position)
        score, confidence = score_of(measures, self._weights), round(measures.keyword, DECIMALS)
        return Row(self._entries[position], position, score, self._account, confidence)

    def _account(self, position: int) -> Account:
        from router.strategies.rules.account import explanation

        entry, measures = self._entries[position], self._measures(position)
        tokens = self._costs.of(entry)
        tree = explanation(entry, self._overlap, measures, self._weights, tokens, self._now)
        remark = f"{counted(tokens, 'token')}, priority {entry.priority}"
        details = {"tokens": tokens, "priority": entry.priority, "remark": remark}
        return Account(tree, {part.name: part.value for part in tree.children}, details=details)


class ScoreRanking(PriorityRanking):
    """The candidates that share a word and reach `min_score`, best first."""

    def __init__(self, run: Run, settings: RulesSettings, overlap: Overlap) -> None:
        super().__init__(run, settings, overlap)
        self._min_score = settings.min_score
        # The candidates that share a word with the query.
        self.sharing = list(filter(run.candidates.flags.__getitem__, overlap.shared))

    @property
    def reason(self) -> str:
        if self.sharing:
            return "No rule's score reaches min_score."
        return "No rule in scope shares a word with the query."

    def rows(self) -> Iterator[Row]:
        return (self._row(position) for position, _ in best_first(self._ceilings, self._score))

    def count(self) -> int:
        return sum(self._score(position) is not None for _, position in self._ceilings)

    def row(self, position: int) -> Row | None:
        return self._row(position) if position in self._overlap.shared else None

    def rejection(self, position: int) -> Fate | None:
        row = self.row(position)
        if row is None:
            return Fate(fate.NO_EVIDENCE, NO_SHARED_WORD)
        if row.score >= self._min_score:
            return None
        # Three places could round the score up to the threshold that it missed.
        shown = format_number(row.score) if round(row.score, 3) < self._min_score else row.score
        reason = f"Its score of {shown} is under min_score {self._min_score:g}."
        return Fate(fate.UNDER_THRESHOLD, reason)

    def _score(self, position: int) -> float | None:
        score = score_of(self._measures(position), self._weights)
        return score if score >= self._min_score else None

    @cached_property
    def _ceilings(self) -> list[tuple[float, int]]:
        """The most that each rule can score, negated and in order. No entry is read for this."""
        boosts, weights = self._corpus.records(MOST_BOOSTS).numbers("d"), self._weights
        ceilings = []
        for position in self.sharing:
            cosine, share = self._overlap.measures(position)
            most = cosine * weights.semantic + share * weights.keyword + boosts[position] + _MARGIN
            if most >= self._min_score:
                ceilings.append((-most, position))
        return sorted(ceilings)
