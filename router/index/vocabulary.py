"""A field's terms in order, packed so that a saved list can be searched without unpacking it."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence

_BLOCK = 32
# Neither byte occurs in UTF-8.
_AFTER_TERM, _AFTER_BLOCK = b"\xff", b"\xfe"


def encoded(term: str) -> bytes:
    """UTF-8, which sorts as text does."""
    return term.encode("utf-8", "surrogatepass")


class Vocabulary:
    """Terms are numbered in order. A search finds the block by its first term, then looks in it."""

    def __init__(self, firsts: list[bytes], blocks: list[bytes]) -> None:
        self._firsts = firsts
        self._blocks = blocks

    @classmethod
    def build(cls, ordered: Sequence[bytes]) -> "Vocabulary":
        blocks = [
            _AFTER_TERM.join([b"", *ordered[start : start + _BLOCK], b""])
            for start in range(0, len(ordered), _BLOCK)
        ]
        return cls(list(ordered[::_BLOCK]), blocks)

    def number(self, term: str) -> int:
        """A term's number, or -1."""
        key = encoded(term)
        place = bisect_right(self._firsts, key) - 1
        if place < 0:
            return -1
        block = self._blocks[place]
        found = block.find(b"\xff%b\xff" % key)
        return found if found < 0 else place * _BLOCK + block.count(255, 0, found)

    def keys(self) -> list[bytes]:
        """Every term, still encoded."""
        return b"".join([block[1:] for block in self._blocks]).split(_AFTER_TERM)[:-1]

    def starting_with(self, prefix: str) -> Iterator[str]:
        """The terms with this start, in order, itself included."""
        start = encoded(prefix)
        for place in range(max(bisect_right(self._firsts, start) - 1, 0), len(self._blocks)):
            block = self._blocks[place]
            found = block.find(_AFTER_TERM + start)
            for key in block[found:].split(_AFTER_TERM)[1:-1] if found >= 0 else ():
                if not key.startswith(start):
                    return
                yield key.decode("utf-8", "surrogatepass")
            if not b"".join(self._firsts[place + 1 : place + 2]).startswith(start):
                return

    def to_sections(self) -> list[bytes]:
        return [_joined(self._firsts), _joined(self._blocks)]

    @classmethod
    def from_sections(cls, firsts: bytes, blocks: bytes) -> "Vocabulary":
        return cls(firsts.split(_AFTER_BLOCK)[:-1], blocks.split(_AFTER_BLOCK)[:-1])


def _joined(items: Iterable[bytes]) -> bytes:
    return _AFTER_BLOCK.join([*items, b""])
