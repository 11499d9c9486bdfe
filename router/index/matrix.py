"""The cosine of one vector with every entry's, at the cost of one multiplication a dimension."""

from collections.abc import Sequence
from operator import mul

from router.index.vectors import LENGTH, ZERO, length_of

# At this length a dot product is 256 times the cosine in hundredths, so its high byte is those.
_ASKED_LENGTH = 100 * 256 / LENGTH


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
        start = self._ones * (256 * ZERO + 128 - ZERO * sum(asked))
        return sum(map(mul, asked, self._columns), start).to_bytes(2 * self.size, "little")[1::2]
