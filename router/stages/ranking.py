"""What a strategy hands to the stages after it."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import NamedTuple, Protocol

from router.model.fate import Fate
from router.model.row import Row


class Stopped(NamedTuple):
    """In place of a ranking, when there was nothing to search for."""

    reason: str


class Ranking(Protocol):
    """What a strategy found among a run's candidates."""

    @property
    def reason(self) -> str:
        """Why there are no rows. It is read only when there are none."""

    def rows(self) -> Iterator[Row]:
        """The matches, best first. Callers read only as many as they need."""

    def count(self) -> int:
        """How many rows there are; read only for the trace."""

    def row(self, position: int) -> Row | None:
        """A candidate's row, even one under a threshold; None if it has no evidence."""

    def rejection(self, position: int) -> Fate | None:
        """Why a candidate is not among `rows`, or None if it is."""


class KeyedRanking(Ranking):
    """One whose order is not by score alone."""

    @abstractmethod
    def why_below(self, position: int, winner: int) -> str:
        """The first order key on which an entry loses to another."""
