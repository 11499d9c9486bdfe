"""What a strategy hands to the stages after it."""

from collections.abc import Iterator
from typing import Protocol

from router.model import fate
from router.model.fate import Fate
from router.model.row import Row


class Ranking(Protocol):
    """What a strategy found among a run's candidates."""

    def rows(self) -> Iterator[Row]:
        """The matches, best first. Callers read only as many as they need."""

    def count(self) -> int:
        """How many rows there are; read only for the trace."""

    def row(self, position: int) -> Row | None:
        """A candidate's row, even one under a threshold; None if it has no evidence."""

    def rejection(self, position: int) -> Fate | None:
        """Why a candidate is not among `rows`, or None if it is."""


class PlainRanking(Ranking):
    """One in which any evidence makes a row. `no_evidence` says what the others lack."""

    no_evidence: str

    def rejection(self, position: int) -> Fate | None:
        return None if self.row(position) else Fate(fate.NO_EVIDENCE, self.no_evidence)
