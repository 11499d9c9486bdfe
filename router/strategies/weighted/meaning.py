"""Likeness: the cosine of the problem's vector and an entry's, and the points that it earns."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple, Protocol

from router.catalog.entry import Entry
from router.index.corpus import Corpus
from router.index.fields import routing_phrases
from router.index.lanes import LANE_MAX, NOTHING, Column
from router.index.matrix import Matrix, dot_at
from router.index.parts import Record
from router.index.vectors import ZERO, dot
from router.lexicon import english, text_vectors
from router.lexicon.table import DIMENSIONS, SPACE
from router.model.row import TIERS
from router.strategies.weighted import fields
from router.strategies.weighted.problem import Problem
from router.strategies.weighted.settings import CHANCE, FAINT, MEANING
from router.strategies.weighted.terms import QueryTerm

# More words than these would overflow a packed vector, and add nothing to what it means.
_MOST_WORDS = 400
_MOST_UNKNOWN = 0.6
_LONG = 200
_UNIT = 1 << 20
_MAIN_TIER = "family_text"
_SIGNED = bytes(byte ^ ZERO for byte in range(256))
# Every row of a result asks for the same words.
_numbers = lru_cache(maxsize=64)(SPACE.numbers)
_length = lru_cache(maxsize=1)(SPACE.length)
# At this length, an entry's numbers nearly all fit in four bits.
_ENTRY_LENGTH = 32
_CLIPPED = bytes([min(max(number, ZERO - 8), ZERO + 7) for number in range(256)])


class Part(NamedTuple):
    """A text of an entry. Its vector is scaled to `weight` before the parts are added."""

    label: str
    tier: str
    weight: float
    text: str


class Likeness(NamedTuple):
    """One problem against every entry. A dot product of `steps` is a likeness of 1.

    An entry earns `rate` times its likeness above `chance`, or nothing if that is faint.
    """

    column: Column
    rate: float = 0
    chance: int = 0
    floor: int = 0
    steps: int = 1
    dots: int = 0
    is_from_model: bool = False

    def of(self, position: int) -> float:
        return (dot_at(self.dots, position) + self.floor) / self.steps


NO_LIKENESS = Likeness(NOTHING)


def likeness_of(matrix: Matrix, vector: bytes, steps: int, rate: float, base: int = 0) -> Likeness:
    """`base` is the dot product of unrelated texts, for vectors that are all somewhat alike."""
    span = steps - base
    chance, floor = base + round(CHANCE * span), base + round(FAINT * span)
    # The rate becomes a whole gain and some halvings. Rounding can take a cosine a little past 1.
    peak = span + steps // 4
    most = LANE_MAX // peak
    shift = max(int(most * span / (rate + 1)).bit_length() - 1, 0)
    gain = min(round(rate * (1 << shift) / span), most)
    dots = matrix.dots(vector, floor)
    column = matrix.points(dots, floor - chance, peak, gain, shift)
    return Likeness(column, gain * steps / (1 << shift), chance, floor, steps, dots)


class Meaning(Protocol):
    def likeness(self, problem: Problem, expected: float) -> Likeness:
        """`expected` is the points that words alone should earn in a good match."""


class TableMeaning:
    """Vectors from the packaged table. A text's vector is the sum of its words'."""

    def __init__(self, corpus: Corpus) -> None:
        found = corpus.records(_ENTRY_VECTORS)
        whole = [found.block[start : start + DIMENSIONS] for start in found.starts[:-1]]
        self._matrix = Matrix(whole, 4)
        # A coarser problem has fewer numbers to add, which matters more the more entries there are.
        self._length = 32 if corpus.size <= 500 else 20 if corpus.size <= 2_000 else 12

    def likeness(self, problem: Problem, expected: float) -> Likeness:
        total = unknown = 0
        counted = counted_words(problem)
        for found in counted:
            if found.vector:
                total += found.vector
            elif found.word.isalpha() or (found.holders and found.telling == 1):
                unknown += 1
        if not total or unknown > len(counted) * _MOST_UNKNOWN or not self._matrix.size:
            return NO_LIKENESS
        vector = SPACE.rounded(total, SPACE.length(total), self._length)
        # The table speaks only for the part of a problem that it has words for.
        rate = MEANING * expected * (1 - unknown / len(counted))
        return likeness_of(self._matrix, vector, _ENTRY_LENGTH * self._length, rate)


def counted_words(problem: Problem) -> list[QueryTerm]:
    """The words that make up the problem's vector, the request's first."""
    return list(problem.said.values())[:_MOST_WORDS]


def parts_of(entry: Entry) -> list[Part]:
    named = dict.fromkeys(english().words(fields.NAME.field.text(entry)))
    name = " ".join([word for word in named if len(word) > 1])
    description = fields.wanted_and_refused(entry)[0]
    # A long description's first sentence says what it is about; the rest says how.
    opening = description.partition(". ")[0] if len(description) > _LONG else ""
    is_described = description or not entry.routing.problem_spaces
    return [
        Part("name and description", "family_text", 1, f"{name} {description}"),
        Part("first sentence", "family_text", 0.5, opening),
        Part("name", "family_text", 0.3, name),
        Part("routing", "structured", 0.3 if is_described else 1, " ".join(routing_phrases(entry))),
        Part("tags", "family_text", 0.3, " ".join(entry.tags)),
        Part("open-first summary", "open_first", 0.3, fields.OPEN_FIRST.field.text(entry)),
    ]


def scaled_parts(entry: Entry, text_vector: Callable[[str], int]) -> Iterator[tuple[Part, int]]:
    """Each part that has a vector, with that vector as it counts in the entry's."""
    for part in parts_of(entry):
        if part.text and (vector := text_vector(part.text)):
            yield part, vector * round(part.weight * _UNIT / SPACE.length(vector))


class Shares:
    """A cosine is a sum over the problem's words, and just as well over the entry's tiers."""

    def __init__(self, problem: Problem, corpus: Corpus, position: int) -> None:
        self._counted = counted_words(problem)
        record = corpus.records(_ENTRY_VECTORS)[position]
        asked = sum([found.vector for found in self._counted])
        self._lengths = _length(asked) * _ENTRY_LENGTH
        self._signed = memoryview(record.translate(_SIGNED)).cast("b")
        others = range(DIMENSIONS, len(record), DIMENSIONS + 1)
        by_tier = {TIERS[record[start]]: self._share(asked, start + 1) for start in others}
        self.by_tier = {_MAIN_TIER: self._share(asked) - math.fsum(by_tier.values())} | by_tier

    @property
    def words(self) -> list[str]:
        return [found.word for found in self._counted]

    @cached_property
    def by_word(self) -> list[float]:
        return [self._share(found.vector) for found in self._counted]

    def _share(self, packed: int, start: int = 0) -> float:
        return dot(_numbers(packed), self._signed[start : start + DIMENSIONS]) / self._lengths


def _entry_vectors(entries: Sequence[Entry]) -> Iterator[bytes]:
    """An entry's rounded vector; then, for each tier but the main one, its number and its part."""
    text_vector = text_vectors()
    for entry in entries:
        parts = list(scaled_parts(entry, text_vector))
        total = sum([vector for _, vector in parts])
        length = SPACE.length(total)
        yield SPACE.rounded(total, length, _ENTRY_LENGTH).translate(_CLIPPED) + b"".join(
            bytes([TIERS.index(part.tier)]) + SPACE.rounded(vector, length, _ENTRY_LENGTH)
            for part, vector in parts
            if part.tier != _MAIN_TIER
        )


_ENTRY_VECTORS = Record("weighted-vectors", _entry_vectors)
