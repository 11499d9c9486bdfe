"""Vectors in whole numbers.

A vector that is still being summed is *packed*: one big integer, 32 bits a dimension, so that
adding a word is one addition. A finished one is *rounded*: a byte a dimension, with 128 for zero.
"""

import math
import sys
from array import array
from collections.abc import Sequence
from operator import mul

ZERO = 128
# Of a rounded vector.
LENGTH = 127


class Space:
    """Arithmetic on the packed vectors of some number of dimensions."""

    def __init__(self, dimensions: int) -> None:
        self.dimensions = dimensions
        self.ones = int.from_bytes(b"\1\0\0\0" * dimensions, "little")
        self._signs = self.ones << 31

    def numbers(self, packed: int) -> "array[int]":
        data = (packed + self._signs ^ self._signs).to_bytes(4 * self.dimensions, "little")
        numbers = array("i", data)
        if sys.byteorder == "big":
            numbers.byteswap()
        return numbers

    def length(self, packed: int) -> float:
        # `hypot` may differ in its last bit among platforms, but its rounded square cannot.
        return math.sqrt(round(math.hypot(*self.numbers(packed).tolist()) ** 2))

    def packed(self, numbers: Sequence[int]) -> int:
        lanes = b"".join([number.to_bytes(4, "little", signed=True) for number in numbers])
        return (int.from_bytes(lanes, "little") ^ self._signs) - self._signs


def rounded(vector: Sequence[float]) -> bytes:
    """A vector scaled to `LENGTH`."""
    scale = LENGTH / length_of(vector)
    return bytes([round(number * scale) + ZERO for number in vector])


def dot(numbers: Sequence[int], others: Sequence[int]) -> int:
    """Of whole numbers, whose sum is the same on every platform."""
    return sum(map(mul, numbers, others))


def length_of(vector: Sequence[float]) -> float:
    """1 for a vector of zeros, so that it can be divided by."""
    return math.sqrt(math.fsum(map(mul, vector, vector))) or 1
