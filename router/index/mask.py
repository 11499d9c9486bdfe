"""Sets of entries, held as big integers so that combining them needs no Python loop."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import compress


class Mask:
    """A set of positions below `size`, one byte each."""

    def __init__(self, bits: int, size: int) -> None:
        self._bits = bits
        self.size = size

    @classmethod
    def of(cls, positions: Iterable[int], size: int) -> "Mask":
        flags = bytearray(size)
        for position in positions:
            flags[position] = 1
        return cls(int.from_bytes(flags, "little"), size)

    @classmethod
    def everything(cls, size: int) -> "Mask":
        return cls(int.from_bytes(b"\1" * size, "little"), size)

    def byte_size(self) -> int:
        """With its flags and lanes worked out."""
        return 300 + 4 * self.size

    @cached_property
    def flags(self) -> bytes:
        """1 at each member's position, else 0: the fast way to test members in a loop."""
        return self._bits.to_bytes(self.size, "little")

    @cached_property
    def count(self) -> int:
        return self._bits.bit_count()

    @cached_property
    def lanes(self) -> int:
        """All ones in each member's 16-bit lane."""
        wide = bytearray(2 * self.size)
        wide[::2] = wide[1::2] = self.flags.replace(b"\x01", b"\xff")
        return int.from_bytes(wide, "little")

    def __and__(self, other: "Mask") -> "Mask":
        return Mask(self._bits & other._bits, self.size)

    def __or__(self, other: "Mask") -> "Mask":
        return Mask(self._bits | other._bits, self.size)

    def __sub__(self, other: "Mask") -> "Mask":
        return Mask(self._bits ^ (self._bits & other._bits), self.size)

    def __contains__(self, position: int) -> bool:
        return self.flags[position] == 1

    def __iter__(self) -> Iterator[int]:
        return compress(range(self.size), self.flags)
