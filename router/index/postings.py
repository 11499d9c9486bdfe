"""The inverted index of one field: for each term, the entries that have it and how often."""

from array import array
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, chain, compress, count

from router.index.edit import Edit
from router.index.vocabulary import Vocabulary, encoded

# Positions in rising order, and a number for each.
Posting = tuple[Sequence[int], Sequence[int]]
NOWHERE: Posting = ((), ())
# Searching the bytes for one id is about this much quicker than testing every id.
_FEW_TO_FIND = 16


def count_in(posting: Posting, position: int) -> int:
    """How often one entry has a posting's term."""
    positions, counts = posting
    place = bisect_left(positions, position)
    return counts[place] if place < len(positions) and positions[place] == position else 0


class Postings:
    """Raw counts only, so that no entry's data depends on another's.

    `lengths` has each entry's number of terms, and `distinct` that of its different terms. The
    lists hold ids, which are positions until an edit moves entries; `_places` then translates.
    """

    def __init__(self, vocabulary: Vocabulary, *arrays: "array[int]") -> None:
        self._vocabulary = vocabulary
        self._arrays = arrays
        self._starts, self._ids, self._counts, self._places, self.lengths, self.distinct = arrays

    @classmethod
    def build(cls, entries_terms: Iterable[Sequence[str]]) -> "Postings":
        """From each entry's terms, in order of position."""
        lists, lengths, distinct = _inverted(count(), entries_terms)
        terms = sorted(lists)
        ordered = list(map(lists.__getitem__, terms))
        flat = _narrow(list(chain.from_iterable(ordered)))
        starts = array("I", accumulate([len(pairs) >> 1 for pairs in ordered], initial=0))
        vocabulary = Vocabulary.build(list(map(encoded, terms)))
        return cls(vocabulary, starts, flat[::2], flat[1::2], array("i"), lengths, distinct)

    def of(self, term: str) -> Posting:
        """The positions of the entries that have a term, and how often each has it."""
        number = self._vocabulary.number(term)
        return NOWHERE if number < 0 else self._posting(number)

    def positions(self, term: str) -> Sequence[int]:
        return self.of(term)[0]

    def frequency(self, term: str) -> int:
        """How many entries have a term."""
        number = self._vocabulary.number(term)
        return 0 if number < 0 else self._starts[number + 1] - self._starts[number]

    def count(self, term: str, position: int) -> int:
        """How often one entry has a term."""
        return count_in(self.of(term), position)

    def starting_with(self, prefix: str) -> Iterator[str]:
        return self._vocabulary.starting_with(prefix)

    def items(self) -> Iterator[tuple[str, Posting]]:
        return zip(self, map(self._posting, range(len(self))), strict=True)

    @cached_property
    def average_length(self) -> float:
        """Among the entries that have the field; 1 if none has."""
        return sum(self.lengths) / (len(self.lengths) - self.lengths.count(0)) if self else 1

    def __contains__(self, term: str) -> bool:
        return self._vocabulary.number(term) >= 0

    def __iter__(self) -> Iterator[str]:
        return iter([key.decode("utf-8", "surrogatepass") for key in self._vocabulary.keys()])  # noqa: SIM118

    def __len__(self) -> int:
        return len(self._starts) - 1

    def _posting(self, number: int) -> Posting:
        start, end = self._starts[number], self._starts[number + 1]
        ids, places = self._ids[start:end], self._places
        return array("I", [places[n] for n in ids]) if places else ids, self._counts[start:end]

    def edited(self, edit: Edit, entries_terms: Iterable[Sequence[str]]) -> "Postings":
        """These after an edit, given its fresh entries' terms. Other terms' lists are copied."""
        places, gone, fresh_ids, moved = edit.renumbered(self._places)
        lists, lengths, distinct = _inverted(fresh_ids, entries_terms)
        changes = {encoded(term): pairs for term, pairs in lists.items()}
        old_keys = self._vocabulary.keys()
        for found in _find(self._ids, gone):
            changes.setdefault(old_keys[bisect_right(self._starts, found) - 1], [])

        old_ids, old_counts = self._ids, self._counts
        if old_ids.typecode == "H" and max(chain([0], *lists.values())) > 0xFFFF:
            old_ids, old_counts = array("I", old_ids), array("I", old_counts)
        keys: list[bytes] = []
        starts, ids, counts = array("I"), old_ids[:0], old_counts[:0]

        def copy(first: int, last: int) -> None:
            start, end = self._starts[first], self._starts[last]
            keys.extend(old_keys[first:last])
            shift = len(ids) - start
            starts.fromlist([old + shift for old in self._starts[first:last]])
            ids.extend(old_ids[start:end])
            counts.extend(old_counts[start:end])

        done = 0
        for key in sorted(changes):
            number = bisect_left(old_keys, key)
            copy(done, number)
            done = number + (old_keys[number : number + 1] == [key])
            start, end = self._starts[number], self._starts[done]
            own_ids, own_counts = old_ids[start:end], old_counts[start:end]
            for found in sorted(_find(own_ids, gone), reverse=True):
                del own_ids[found], own_counts[found]
            for fresh_id, times in zip(changes[key][::2], changes[key][1::2], strict=True):
                found = bisect_left(own_ids, places[fresh_id], key=places.__getitem__)
                own_ids.insert(found, fresh_id)
                own_counts.insert(found, times)
            if own_ids:
                keys.append(key)
                starts.append(len(ids))
                ids.extend(own_ids)
                counts.extend(own_counts)
        copy(done, len(old_keys))
        starts.append(len(ids))
        per_entry = edit.spliced(self.lengths, lengths), edit.spliced(self.distinct, distinct)
        return Postings(Vocabulary.build(keys), starts, ids, counts, moved, *per_entry)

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
        positions, counts = field.of(term)
        if len(positions) > len(totals):
            # The longer list is copied in C, and only the shorter one is looped over.
            totals, positions, counts = dict(zip(positions, counts)), [*totals], [*totals.values()]  # noqa: B905
        if positions:
            for position, times in zip(positions, counts):  # noqa: B905
                totals[position] = totals.get(position, 0) + times
    return totals


def _inverted(
    ids: Iterable[int], entries_terms: Iterable[Sequence[str]]
) -> tuple[dict[str, list[int]], "array[int]", "array[int]"]:
    """For each term, ids and counts in turn; and each entry's length and distinct terms."""
    lists: dict[str, list[int]] = defaultdict(list)
    lengths, distinct = array("I"), array("I")
    for number, terms in zip(ids, entries_terms, strict=False):
        different = len(set(terms)) if terms else 0
        lengths.append(len(terms))
        distinct.append(different)
        if different == len(terms):
            once = number, 1
            for term in terms:
                lists[term] += once
        else:
            for term, times in Counter(terms).items():
                lists[term] += number, times
    return lists, lengths, distinct


def _narrow(numbers: list[int]) -> "array[int]":
    try:
        return array("H", numbers)
    except OverflowError:
        return array("I", numbers)


def _find(ids: "array[int]", wanted: Collection[int]) -> Iterator[int]:
    """Where any of the wanted ids stand."""
    if len(wanted) > _FEW_TO_FIND:
        yield from compress(count(), map(wanted.__contains__, ids))
        return
    data = ids.tobytes() if wanted else b""
    for number in [number for number in wanted if not number >> 8 * ids.itemsize]:
        pattern = array(ids.typecode, [number]).tobytes()
        found = data.find(pattern)
        while found >= 0:
            if not found % ids.itemsize:
                yield found // ids.itemsize
            found = data.find(pattern, found + 1)
