"""The inverted index of one field: for each term, the entries that have it and how often."""

from array import array
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, compress, count
from operator import sub

from router.index.edit import GONE, Edit
from router.index.vocabulary import Vocabulary, encoded

# Positions in rising order, and a number for each.
Posting = tuple[Sequence[int], Sequence[int]]
NOWHERE: Posting = ((), ())
# No UTF-8 starts with this byte.
_AFTER_ALL_KEYS = b"\xff"


def count_in(posting: Posting, position: int) -> int:
    """How often one entry has a posting's term."""
    positions, counts = posting
    place = bisect_left(positions, position)
    return counts[place] if place < len(positions) and positions[place] == position else 0


class Postings:
    """Raw counts only, so that no entry's data depends on another's.

    `lengths` has each entry's number of terms, and `distinct` that of its different terms.
    """

    def __init__(self, vocabulary: Vocabulary, *arrays: "array[int]") -> None:
        self._vocabulary = vocabulary
        self._arrays = arrays
        self._starts, self._positions, self._counts, self.lengths, self.distinct = arrays

    @classmethod
    def build(cls, entries_terms: Iterable[Sequence[str]]) -> "Postings":
        """From each entry's terms, in order of position."""
        lists, lengths, distinct = _inverted(count(), entries_terms)
        keys = sorted(lists)
        ordered = list(map(lists.__getitem__, keys))
        flat = list(chain.from_iterable(ordered))
        return cls._packed(keys, [len(pairs) // 2 for pairs in ordered], flat, lengths, distinct)

    @classmethod
    def _packed(
        cls, keys: list[bytes], sizes: list[int], flat: list[int], *per_entry: list[int]
    ) -> "Postings":
        arrays = list(accumulate(sizes, initial=0)), flat[::2], flat[1::2], *per_entry
        return cls(Vocabulary.build(keys), *map(_narrow, arrays))

    def of(self, term: str) -> Posting:
        """The positions of the entries that have a term, and how often each has it."""
        number = self._vocabulary.number(term)
        return NOWHERE if number < 0 else self._posting(number)

    def positions(self, term: str) -> Sequence[int]:
        return self.of(term)[0]

    def starting_with(self, prefix: str) -> Iterator[str]:
        return self._vocabulary.starting_with(prefix)

    def items(self) -> Iterator[tuple[str, Posting]]:
        return zip(self, map(self._posting, range(len(self))), strict=True)

    def __contains__(self, term: str) -> bool:
        return self._vocabulary.number(term) >= 0

    def __iter__(self) -> Iterator[str]:
        return iter([key.decode("utf-8", "surrogatepass") for key in self._vocabulary.keys()])  # noqa: SIM118

    def __len__(self) -> int:
        return len(self._starts) - 1

    def _posting(self, number: int) -> Posting:
        start, end = self._starts[number], self._starts[number + 1]
        return self._positions[start:end], self._counts[start:end]

    def edited(self, edit: Edit, entries_terms: Iterable[Sequence[str]]) -> "Postings":
        """These after an edit, given its fresh entries' terms. Other terms' lists are copied."""
        changes, lengths, distinct = _inverted(edit.fresh, entries_terms)
        old_keys, starts = self._vocabulary.keys(), self._starts
        old_sizes = list(map(sub, starts[1:], starts))
        old = [0] * (2 * len(self._counts))
        old[::2], old[1::2] = map(edit.moves.__getitem__, self._positions), self._counts
        for place in compress(count(), map(GONE.__eq__, old[::2])):
            changes.setdefault(old_keys[bisect_right(starts, place) - 1], [])

        keys, sizes, flat, done = [], [], [], 0
        for key in [*sorted(changes), _AFTER_ALL_KEYS]:
            number = bisect_left(old_keys, key)
            keys += old_keys[done:number]
            sizes += old_sizes[done:number]
            flat += old[2 * starts[done] : 2 * starts[number]]
            done = number + (old_keys[number : number + 1] == [key])
            both = old[2 * starts[number] : 2 * starts[done]] + changes.get(key, [])
            pairs = zip(both[::2], both[1::2], strict=True)
            if kept := [pair for pair in pairs if pair[0] != GONE]:
                keys.append(key)
                sizes.append(len(kept))
                flat += chain.from_iterable(sorted(kept))
        per_entry = edit.spliced(self.lengths, lengths), edit.spliced(self.distinct, distinct)
        return self._packed(keys, sizes, flat, *per_entry)

    def to_sections(self) -> list[bytes]:
        typecodes = "".join([numbers.typecode for numbers in self._arrays]).encode()
        return [*self._vocabulary.to_sections(), typecodes, *map(array.tobytes, self._arrays)]

    @classmethod
    def from_sections(cls, sections: Sequence[bytes]) -> "Postings":
        firsts, blocks, typecodes, *data = sections
        return cls(Vocabulary.from_sections(firsts, blocks), *map(array, typecodes.decode(), data))


def summed(fields: Iterable[Postings], term: str) -> dict[int, int]:
    """How often each entry has a term in some fields together, by position, in no fixed order."""
    totals: dict[int, int] = {}
    for field in fields:
        for position, times in zip(*field.of(term), strict=True):
            totals[position] = totals.get(position, 0) + times
    return totals


def _inverted(
    positions: Iterable[int], entries_terms: Iterable[Sequence[str]]
) -> tuple[dict[bytes, list[int]], list[int], list[int]]:
    """For each term, positions and counts in turn; and each entry's length and distinct terms."""
    lists: dict[str, list[int]] = defaultdict(list)
    lengths, distinct = [], []
    for position, terms in zip(positions, entries_terms, strict=False):
        counts = Counter(terms) if terms else {}
        lengths.append(len(terms))
        distinct.append(len(counts))
        for term, times in counts.items():
            lists[term] += position, times
    return {encoded(term): pairs for term, pairs in lists.items()}, lengths, distinct


def _narrow(numbers: list[int]) -> "array[int]":
    try:
        return array("H", numbers)
    except OverflowError:
        return array("I", numbers)
