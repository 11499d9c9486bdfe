"""How one list of entries became another."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import count
from typing import TypeVar

GONE = -1
Item = TypeVar("Item")


class Edit:
    """Compares two lists of keys, one key for each entry. Entries that stay keep their order."""

    def __init__(self, before: Iterable[Hashable], after: Sequence[Hashable]) -> None:
        position_of = dict(zip(after, count()))
        self.size = len(after)
        # Each old position's new one.
        self.moves = [position_of.pop(key, GONE) for key in before]
        # The new positions of the entries to analyse, in order.
        self.fresh = list(position_of.values())

    def spliced(self, old: Iterable[Item], fresh: Iterable[Item]) -> list[Item]:
        """An item for each entry, from those of the old entries and of the fresh ones."""
        placed = dict(zip([*self.moves, *self.fresh], [*old, *fresh], strict=True))
        return [placed[position] for position in range(self.size)]
