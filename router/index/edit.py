"""How one list of entries became another."""

from array import array
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import compress, count
from operator import ne

GONE = -1
# Each id's position; the ids that left; those of the fresh entries; and the first again, to keep.
Renumbering = tuple[list[int], set[int], list[int], "array[int]"]


class Edit:
    """Compares two lists of keys, one key for each entry. Entries that stay keep their order."""

    def __init__(self, before: Iterable[Hashable], after: Sequence[Hashable]) -> None:
        position_of = dict(zip(after, count()))
        self.size = len(after)
        # Each old position's new one.
        self.moves = [position_of.pop(key, GONE) for key in before]
        # The new positions of the entries to analyse, in order.
        self.fresh = list(position_of.values())
        self._renumbered: dict[bytes, Renumbering] = {}

    def renumbered(self, old: "array[int]") -> Renumbering:
        """Ids after this edit, from their old positions (empty if the same). Fields share it."""
        key = old.tobytes()
        if key not in self._renumbered:
            moves, old_places = [*self.moves, GONE], old or range(len(self.moves))
            places = [moves[place] for place in old_places]
            unused = [number for number, place in enumerate(places) if place == GONE]
            gone = {number for number in unused if old_places[number] != GONE}
            fresh_ids = [*unused, *range(len(places), self.size)][: len(self.fresh)]
            places += [GONE] * (self.size - len(places))
            for number, position in zip(fresh_ids, self.fresh, strict=True):
                places[number] = position
            moved = array("i", () if places == list(range(self.size)) else places)
            self._renumbered[key] = places, gone, fresh_ids, moved
        return self._renumbered[key]

    def spliced(self, old: "array[int]", fresh: Sequence[int]) -> "array[int]":
        """A number for each entry, from those of the old entries and of the fresh ones."""
        numbers = array("I")
        for is_fresh, start, end in self.pieces():
            numbers.extend((fresh if is_fresh else old)[start:end])
        return numbers

    def pieces(self) -> Iterator[tuple[bool, int, int]]:
        """The new list in order, as slices of the old one or (if true) of `fresh`."""
        position = taken = 0
        for start, end in self._runs:
            gap = self.moves[start] - position
            yield True, taken, taken + gap
            yield False, start, end
            position, taken = position + gap + end - start, taken + gap
        yield True, taken, len(self.fresh)

    @cached_property
    def _runs(self) -> list[tuple[int, int]]:
        """The stretches of old positions that moved as one."""
        moves = self.moves
        shifts = [None if new == GONE else new - old for old, new in enumerate(moves)]
        starts = list(compress(count(), map(ne, shifts, [None, *shifts])))
        ends = [*starts[1:], len(moves)]
        return [run for run in zip(starts, ends, strict=False) if moves[run[0]] != GONE]
