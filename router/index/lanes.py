"""Vector arithmetic on big integers: a 16-bit lane for each entry.

Adding two such integers adds every entry's points at once, in C. Rare terms stay as short lists.
"""

import sys
from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from heapq import heappop, heappush
from itertools import chain
from operator import add
from typing import NamedTuple, TypeVar

from router.index.mask import Mask

LANE_MAX = 0xFFFF
# One big-integer addition costs about as much as a Python loop over this share of the entries.
_DENSE_SHARE = 48
_DIRECT_SORT_SIZE = 48
_HIGH_BYTE = int(sys.byteorder == "little")

Score = TypeVar("Score", int, float)


class Column(NamedTuple):
    """Points for some entries: either `lanes`, or `positions` with their `points`."""

    peak: int
    lanes: int
    positions: Sequence[int]
    points: Sequence[int]

    def at(self, position: int) -> int:
        """One entry's points."""
        if position in self.positions:
            return self.points[self.positions.index(position)]
        return self.lanes >> 16 * position & LANE_MAX

    def byte_size(self) -> int:
        return 300 + self.lanes.bit_length() // 7 + 6 * len(self.positions)


def pack(points: "array[int] | memoryview") -> int:
    """16-bit numbers as lanes."""
    if sys.byteorder == "big":
        points = array("H", points)
        points.byteswap()
    return int.from_bytes(points, "little")


def unpack(lanes: int, size: int) -> "array[int]":
    """Lanes as an `array("H")`."""
    points = array("H", lanes.to_bytes(2 * size, "little"))
    if sys.byteorder == "big":
        points.byteswap()
    return points


def column(points: Mapping[int, int], size: int) -> Column:
    """Points (0 or more) by position, in whichever form is quicker to add."""
    return sparse_column(array("I", points), list(points.values()), size)


def sparse_column(positions: Sequence[int], points: list[int], size: int) -> Column:
    """The same from parallel lists. `positions` is kept, not copied."""
    peak = max(points) if points else 0
    if len(points) * _DENSE_SHARE <= size or peak > LANE_MAX:
        return Column(peak, 0, positions, array("Q" if peak > LANE_MAX else "H", points))
    dense = memoryview(bytearray(2 * size)).cast("H")
    for position, value in zip(positions, points):  # noqa: B905
        dense[position] = value
    return Column(peak, pack(dense), (), ())


def scaled_column(numbers: bytes, times: int, most: int) -> Column:
    """A byte for each entry, multiplied. None may be over `most`."""
    peak = times * most
    if peak > LANE_MAX:
        return sparse_column(range(len(numbers)), [n * times for n in numbers], len(numbers))
    lanes = bytearray(2 * len(numbers))
    lanes[::2] = numbers
    return Column(peak, int.from_bytes(lanes, "little") * times, (), ())


class Totals:
    """The sum of some columns for each allowed entry; the others have 0."""

    def __init__(self, columns: Iterable[Column], allowed: Mask) -> None:
        parts = [part for part in columns if part.peak]
        dense = [part for part in parts if part.lanes]
        sparse = [part for part in parts if not part.lanes]
        self._ceiling = sum([part.peak for part in parts])
        if sum([part.peak for part in dense]) <= LANE_MAX:
            try:
                self.points = _with_sparse(_add_narrow(dense, allowed), sparse, allowed)
                return
            except ValueError:  # a lane overflowed
                pass
        self.points = _with_sparse(_add_wide(dense, allowed), sparse, allowed)

    def count(self) -> int:
        """How many entries have points."""
        return len(self.points) - self.points.count(0)

    def ranked(self, floor: int = 1) -> Iterator[int]:
        """Positions with `floor` points or more, best first, ties by position."""
        return chain.from_iterable(self._bands(floor))

    def best_first(self, score: Callable[[int], int | None]) -> Iterator[tuple[int, int]]:
        """Positions with exact scores, best first, where these totals are their ceilings."""
        return best_first(((-self.points[p], p) for p in self.ranked()), score)

    def _bands(self, floor: int) -> Iterator[list[int]]:
        """`ranked`, a few positions at a time, so that only what is read is sorted."""
        points = self.points
        if points.itemsize != 2 or len(points) <= _DIRECT_SORT_SIZE:
            scored = [position for position, value in enumerate(points) if value >= floor]
            yield sorted(scored, key=points.__getitem__, reverse=True)
            return
        # Searching the high bytes walks down from the top, 256 points at a time.
        data = points.tobytes()
        high = data[_HIGH_BYTE::2]
        top = min(self._ceiling, LANE_MAX)
        for level in range(top >> 8, max((floor >> 8) - 1, 0), -1):
            if level in high:
                band = _find_all(high, level)
                if level << 8 < floor:
                    band = [position for position in band if points[position] >= floor]
                band.sort(key=points.__getitem__, reverse=True)
                yield band
        low = data[1 - _HIGH_BYTE :: 2] if floor < 256 else b""
        for value in range(min(top, 255), floor - 1, -1):
            if value in low:
                yield [position for position in _find_all(low, value) if not high[position]]


def best_first(
    ceilings: Iterable[tuple[float, int]], score: Callable[[int], Score | None]
) -> Iterator[tuple[int, Score]]:
    """Positions with exact scores, best first, from sorted pairs of negated ceiling and position.

    A score is final once no later ceiling can beat it. `score` gives None for an entry to leave
    out. Ties go by position.
    """
    waiting: list[tuple[Score, int]] = []
    for ceiling in ceilings:
        while waiting and waiting[0] < ceiling:
            negated, best = heappop(waiting)
            yield best, -negated
        if (exact := score(position := ceiling[1])) is not None:
            heappush(waiting, (-exact, position))
    yield from ((best, -negated) for negated, best in sorted(waiting))


def _find_all(data: bytes, value: int) -> list[int]:
    found, place = [], data.find(value)
    while place >= 0:
        found.append(place)
        place = data.find(value, place + 1)
    return found


def _add_narrow(dense: list[Column], allowed: Mask) -> "array[int]":
    lanes = sum([part.lanes for part in dense])
    return unpack(lanes & allowed.lanes if allowed.count < allowed.size else lanes, allowed.size)


def _add_wide(dense: list[Column], allowed: Mask) -> "array[int]":
    """Sum in batches that cannot overflow a lane."""
    batches, room = [0], LANE_MAX
    for part in dense:
        if part.peak > room:
            batches.append(0)
            room = LANE_MAX
        batches[-1] += part.lanes
        room -= part.peak
    points = array("Q", bytes(8 * allowed.size))
    for lanes in batches:
        points = array("Q", map(add, points, unpack(lanes & allowed.lanes, allowed.size)))
    return points


def _with_sparse(points: "array[int]", sparse: list[Column], allowed: Mask) -> "array[int]":
    flags = allowed.flags if allowed.count < allowed.size else None
    view = memoryview(points)
    for _, _, positions, values in sparse:
        if flags is None:
            for position, value in zip(positions, values):  # noqa: B905
                view[position] += value
        else:
            for position, value in zip(positions, values):  # noqa: B905
                view[position] += value * flags[position]
    return points
