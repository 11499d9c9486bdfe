"""Some bytes for each entry, end to end."""

from array import array
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from typing import Any

from router.index.edit import Edit


class Records:
    """If all are `width` bytes long, `block[n::width]` is the n-th byte of every entry."""

    def __init__(self, block: bytes, starts: "array[int]") -> None:
        self.block = block
        # Where each entry's bytes start in `block`, and last where they all end.
        self.starts = starts

    @classmethod
    def build(cls, records: Iterable[bytes]) -> "Records":
        listed = list(records)
        return cls(b"".join(listed), array("Q", accumulate(map(len, listed), initial=0)))

    def __getitem__(self, position: int) -> bytes:
        return self.block[self.starts[position] : self.starts[position + 1]]

    def numbers(self, typecode: str) -> "array[Any]":
        """The block of a `Record.of_numbers`."""
        return array(typecode, self.block)

    def edited(self, edit: Edit, records: Iterable[bytes]) -> "Records":
        """These after an edit, given the records of its fresh entries."""
        old = [self.block[start:end] for start, end in pairwise(self.starts)]
        return Records.build(edit.spliced(old, records))

    def to_sections(self) -> list[bytes]:
        return [self.block, self.starts.tobytes()]

    @classmethod
    def from_sections(cls, sections: Sequence[bytes]) -> "Records":
        return cls(sections[0], array("Q", sections[1]))
