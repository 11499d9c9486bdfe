"""The cosine of one vector with every entry's, at the cost of one addition a dimension."""

from collections.abc import Sequence
from functools import reduce
from operator import add

from router.index.vectors import LENGTH, ZERO, length_of

# At this length, four times a dot product has the cosine in hundredths as its high byte.
_ASKED_LENGTH = 100 * 64 / LENGTH


class Matrix:
    """Rounded vectors. A dimension is one big integer, with a 16-bit lane for each entry."""

    def __init__(self, block: bytes, dimensions: int, stride: int) -> None:
        """`block` has a vector at every `stride` bytes."""
        self.size, self.dimensions = len(block) // stride, dimensions
        self._ones = int.from_bytes(b"\1\0" * self.size, "little")
        lanes, self._columns = bytearray(2 * self.size), []
        for dimension in range(dimensions):
            lanes[::2] = block[dimension::stride]
            self._columns.append(int.from_bytes(lanes, "little"))

    def cosines(self, vector: Sequence[float]) -> bytes:
        """For each entry, `ZERO` plus its cosine in hundredths."""
        scale = _ASKED_LENGTH / length_of(vector)
        asked = [round(number * scale) for number in vector]
        total = self._ones * (64 * ZERO + 32 - ZERO * sum(asked))
        groups: dict[int, list[int]] = {}
        for number, column in zip(asked, self._columns, strict=True):
            groups.setdefault(number, []).append(column)
        total += sum([number * reduce(add, group) for number, group in groups.items() if number])
        return (4 * total).to_bytes(2 * self.size, "little")[1::2]
