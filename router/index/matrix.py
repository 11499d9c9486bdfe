"""One vector's dot product with every entry's at once, in a few hundred big-integer operations.

A dimension is one integer with four or eight bits for each entry. They are summed as a circuit
would, by carry-save adders: Python's `&`, `|` and `^` are several times as quick as its `+`.
"""

from collections.abc import Sequence
from functools import cache
from itertools import compress

from router.index.lanes import LANE_MAX, Column, unpack
from router.index.vectors import ZERO

_LANE_ZERO = 0x8000
_BY_SIZE = bytes([abs(number - ZERO) for number in range(256)])


class Matrix:
    """Rounded vectors, each number of which must fit in `bits` bits with its sign."""

    def __init__(self, vectors: Sequence[bytes], bits: int) -> None:
        self.size, self._bits = len(vectors), bits
        self.dimensions = dimensions = len(vectors[0]) if vectors else 0
        # The entries are cut into runs. A lane has one of each, so unpacking keeps their order.
        self._run = run = -(-self.size * bits // 16)
        self._middle = 1 << bits - 1
        unsigned = bytes([(number - ZERO + self._middle) % 256 for number in range(256)])
        block, step = b"".join(vectors).translate(unsigned), run * dimensions
        runs = [
            int.from_bytes(block[n * step : (n + 1) * step], "little") for n in range(16 // bits)
        ]
        if bits == 4:
            runs = [runs[0] | runs[1] << 4, runs[2] | runs[3] << 4]
        low, high = (number.to_bytes(step, "little") for number in runs)
        lanes, columns = bytearray(2 * run), []
        for dimension in range(dimensions):
            lanes[::2], lanes[1::2] = low[dimension::dimensions], high[dimension::dimensions]
            columns.append(int.from_bytes(lanes, "little"))
        # To add a column's complement is to subtract it.
        self._columns = columns + [column ^ (1 << 16 * run) - 1 for column in columns]
        self._run_ones = int.from_bytes(b"\1\0" * run, "little")
        self._fields = [(at, self._run_ones * ((1 << bits) - 1) << at) for at in range(0, 16, bits)]
        self._ones = int.from_bytes(b"\1\0" * self.size, "little")
        self._signs = self._ones * _LANE_ZERO
        self._above_bit: dict[int, int] = {}

    def dots(self, vector: bytes, floor: int = 0) -> int:
        """Lanes of each entry's dot product with a rounded vector, less `floor`, plus 0x8000."""
        planes, excess = self._planes(vector)
        start = self._run_ones * (_LANE_ZERO - floor - excess)
        lanes = 0
        for at, field in reversed(self._fields):
            total = 0
            for plane in reversed(planes):
                total += total + (plane & field)
            lanes = lanes << 16 * self._run | (total >> at) + start
        return lanes

    def least(self, dots: int) -> int:
        """The lowest of all entries' lanes."""
        return min(unpack(dots & self._ones * LANE_MAX, self.size)) - _LANE_ZERO

    def points(self, dots: int, lift: int, peak: int, gain: int, shift: int) -> Column:
        """`(lane + lift) * gain >> shift` for each lane that is not negative, up to `peak`."""
        if shift not in self._above_bit:
            self._above_bit[shift] = self._ones * (LANE_MAX >> shift << shift)
        above = dots & self._signs
        flags = above >> 15
        lanes = ((dots & above - flags) + flags * lift) * gain & self._above_bit[shift]
        return Column(peak * gain >> shift, lanes >> shift, (), ())

    def _planes(self, vector: bytes) -> tuple[list[int], int]:
        """Integers worth 1, 2, 4... whose fields add up to the dot products plus some excess."""
        planes: list[int] = []
        carries: list[int] = []
        excess = 0
        for bit in range(max(set(vector.translate(_BY_SIZE))).bit_length()):
            gains, losses = map(vector.translate, _with_bit(bit))
            carries += compress(self._columns, gains + losses)
            excess += gains.count(1) * self._middle + losses.count(1) * (self._middle - 1) << bit
            plane, carries = _added(carries)
            planes.append(plane)
        while carries:
            plane, carries = _added(carries)
            planes.append(plane)
        return planes, excess


def dot_at(dots: int, position: int) -> int:
    """One entry's lane of `Matrix.dots`."""
    return (dots >> 16 * position & LANE_MAX) - _LANE_ZERO


def _added(numbers: list[int]) -> tuple[int, list[int]]:
    """The bitwise sum of some numbers, and its carries, which are worth double."""
    total = numbers.pop() if len(numbers) % 2 else 0
    carries, rest = [], iter(numbers)
    for one, other in zip(rest, rest):  # noqa: B905
        either = one ^ other
        carries.append(one & other | either & total)
        total ^= either
    return total, carries


@cache
def _with_bit(bit: int) -> tuple[bytes, bytes]:
    """Tables that flag the positive, and the negative, numbers whose size has this bit."""
    flags = bytes([size >> bit & 1 for size in _BY_SIZE])
    return bytes(ZERO) + flags[ZERO:], flags[:ZERO] + bytes(ZERO)
