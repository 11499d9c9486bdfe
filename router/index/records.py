"""Some bytes for each entry, end to end."""

from array import array
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate
from typing import Any

from router.index.edit import Edit


class Records:
    """If all are `width` bytes long, `block[n::width]` is the n-th byte of every entry."""

    def __init__(self, block: bytes, sizes: "array[int]") -> None:
        self.block = block
        self._sizes = sizes

    @classmethod
    def build(cls, records: Iterable[bytes]) -> "Records":
        listed = list(records)
        return cls(b"".join(listed), array("I", map(len, listed)))

    @cached_property
    def starts(self) -> "array[int]":
        """Where each entry's bytes start in `block`, and last where they all end."""
        return array("Q", accumulate(self._sizes, initial=0))

    def __getitem__(self, position: int) -> bytes:
        return self.block[self.starts[position] : self.starts[position + 1]]

    def numbers(self, typecode: str) -> "array[Any]":
        """The block of a `Record.of_numbers`."""
        return array(typecode, self.block)

    def edited(self, edit: Edit, records: Iterable[bytes]) -> "Records":
        """These after an edit, given the records of its fresh entries."""
        return Records.build(edit.spliced(map(self.__getitem__, range(len(self._sizes))), records))

    def to_sections(self) -> list[bytes]:
        return [self.block, self._sizes.tobytes()]

    @classmethod
    def from_sections(cls, sections: Sequence[bytes]) -> "Records":
        return cls(sections[0], array("I", sections[1]))
