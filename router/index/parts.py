"""What can be asked of the index. Each part is built on first use, saved, and kept through edits.

A part is known by its name, which must be unique and fit for a file. Its function may read only
the entry that it is given: anything that depends on other entries is worked out by the scorer.
"""

from array import array
from collections.abc import Callable, Iterable, Sequence
from itertools import chain

from router.catalog.entry import Entry


class Field:
    """Some of an entry's texts, and how each becomes terms. With no analyser, each is one term."""

    def __init__(
        self,
        name: str,
        texts: Callable[[Entry], Sequence[str]],
        analyse: Callable[[str], Sequence[str]] | None = None,
    ) -> None:
        self.name = name
        self.texts = texts
        self.analyse = analyse

    def text(self, entry: Entry, separator: str = " ") -> str:
        return separator.join(self.texts(entry))

    def terms(self, entry: Entry) -> Sequence[str]:
        """The entry's terms in order, repeats kept."""
        texts = self.texts(entry)
        if self.analyse is None or not texts:
            return texts
        if len(texts) == 1:
            return self.analyse(texts[0]) if texts[0] else ()
        return list(chain.from_iterable(map(self.analyse, texts)))


class Record:
    """Bytes for each entry. `make` gets every entry that lacks them at once.

    One that depends on a caller's function is not `saved`, though edits still keep it.
    """

    def __init__(
        self, name: str, make: Callable[[Sequence[Entry]], Iterable[bytes]], saved: bool = True
    ) -> None:
        self.name = name
        self.make = make
        self.saved = saved

    @classmethod
    def of_numbers(
        cls, name: str, typecode: str, numbers: Callable[[Entry], Iterable[float]]
    ) -> "Record":
        """The same count of numbers for each entry, to be read with `Records.numbers`."""
        return cls(name, lambda entries: (array(typecode, numbers(e)).tobytes() for e in entries))
