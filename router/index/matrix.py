"""The cosine of one vector with every entry's, at the cost of one addition a dimension."""

from collections.abc import Sequence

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
        # Dimensions that are multiplied by the same number are added first.
        sums: dict[int, int] = {}
        for number, column in zip(asked, self._columns, strict=True):
            if number:
                so_far = sums.get(abs(number), 0)
                sums[abs(number)] = so_far + column if number > 0 else so_far - column
        start = self._ones * (256 * ZERO + 128 - 4 * ZERO * sum(asked))
        total = sum([4 * number * columns for number, columns in sums.items()], start)
        return total.to_bytes(2 * self.size, "little")[1::2]
