"""Vectors in whole numbers, and one vector's cosine with every entry's at once.

A vector that is still being summed is *packed*: one big integer, 32 bits a dimension, so that
adding a word is one addition. A finished one is *rounded*: a byte a dimension, with 128 for zero.
"""

import math
import sys
from array import array
from collections.abc import Sequence
from operator import mul

from router.index.lanes import Column, unpack

ZERO = 128
# The lengths of rounded vectors. A shorter problem has fewer distinct numbers to multiply by.
ENTRY_LENGTH = 100
PROBLEM_LENGTH = 32
# A cosine is kept in two-hundredths.
STEPS = 200
_STEP_BITS = 4
_LANE_ZERO = 0x8000


class Space:
    """Arithmetic on the packed vectors of some number of dimensions."""

    def __init__(self, dimensions: int) -> None:
        self.dimensions = dimensions
        self.ones = int.from_bytes(b"\1\0\0\0" * dimensions, "little")
        self._signs = self.ones << 31
        self._halfway = self._signs + (self.ones << 23)

    def numbers(self, packed: int) -> "array[int]":
        data = (packed + self._signs ^ self._signs).to_bytes(4 * self.dimensions, "little")
        numbers = array("i", data)
        if sys.byteorder == "big":
            numbers.byteswap()
        return numbers

    def length(self, packed: int) -> float:
        numbers = self.numbers(packed)
        # `hypot` may differ in its last bit among platforms, but its rounded square cannot.
        return math.sqrt(round(math.hypot(*numbers) ** 2))

    def rounded(self, packed: int, length: float, wanted: int) -> bytes:
        """A vector of a given length, scaled to the `wanted` one. Each lane's top byte holds it."""
        scaled = packed * round((wanted << 24) / length) if length else 0
        return (scaled + self._halfway).to_bytes(4 * self.dimensions, "little")[3::4]


def rounded(vector: Sequence[float], wanted: int) -> bytes:
    """The same for plain numbers."""
    length = math.sqrt(math.fsum(map(mul, vector, vector))) or 1
    return bytes([round(number / length * wanted) + ZERO for number in vector])


class Matrix:
    """Every entry's rounded vector: for each dimension, an integer with a 16-bit lane an entry."""

    def __init__(self, block: bytes, size: int) -> None:
        self._size = size
        self.dimensions = dimensions = len(block) // size if size else 0
        self._ones = int.from_bytes(b"\1\0" * size, "little")
        self._signs = self._ones * _LANE_ZERO
        self._columns = []
        lanes = bytearray(2 * size)
        for dimension in range(dimensions):
            lanes[::2] = block[dimension::dimensions]
            self._columns.append(int.from_bytes(lanes, "little"))

    def dots(self, vector: bytes) -> int:
        """Lanes of each entry's dot product with a problem's rounded vector, plus `_LANE_ZERO`."""
        # Adding is cheaper than multiplying, so dimensions that share a number are added first.
        sums: dict[int, int] = {}
        for number, column in zip(vector, self._columns):  # noqa: B905
            if number in sums:
                sums[number] += column
            elif number != ZERO:
                sums[number] = column
        total = self._ones * (_LANE_ZERO - ZERO * (sum(vector) - ZERO * len(vector)))
        for number, summed in sums.items():
            if number > ZERO:
                total += summed * (number - ZERO)
            else:
                total -= summed * (ZERO - number)
        return total

    def least_steps(self, dots: int) -> int:
        """The lowest cosine among all entries."""
        return min(unpack(dots, self._size)) - _LANE_ZERO >> _STEP_BITS

    def points(self, dots: int, floor: int, gain: int) -> Column:
        """`gain` points for each whole step by which an entry's cosine passes `floor` steps."""
        lanes = dots - self._ones * (floor << _STEP_BITS)
        above = lanes & self._signs
        steps = (lanes & above - (above >> 15 - _STEP_BITS)) >> _STEP_BITS
        # Rounding can take a cosine a little past 1.
        return Column((STEPS * 5 // 4 - floor) * gain, steps * gain, (), ())
