"""Likeness: the cosine of the problem's vector and an entry's, and the points that it earns."""

import math
from collections.abc import Iterator, Sequence
from operator import mul
from typing import NamedTuple, Protocol

from router.catalog.entry import Entry
from router.index.corpus import Corpus
from router.index.fields import routing_phrases
from router.index.lanes import LANE_MAX, NOTHING, Column
from router.index.parts import Record
from router.index.vectors import ENTRY_LENGTH, PROBLEM_LENGTH, STEPS, ZERO, Matrix
from router.lexicon import english, text_vector
from router.lexicon.table import DIMENSIONS, SPACE
from router.row import TIERS
from router.strategies.weighted import fields
from router.strategies.weighted.problem import Problem
from router.strategies.weighted.settings import FLOOR, MEANING
from router.strategies.weighted.terms import MOST_HALVINGS, QueryTerm

# More words than these would overflow a packed vector, and add nothing to what it means.
_MOST_WORDS = 400
_LONG = 200
_UNIT = 1 << 20
_MAIN_TIER = "family_text"
_MOST_GAIN = LANE_MAX // (STEPS * 5 // 4)


class Part(NamedTuple):
    """A text of an entry. Its vector is scaled to `weight` before the parts are added."""

    label: str
    tier: str
    weight: float
    text: str


class Shares(NamedTuple):
    """What each word of a problem, and each tier of an entry, adds to their likeness."""

    words: list[str]
    by_word: list[float]
    by_tier: dict[str, float]


class Likeness(NamedTuple):
    """One problem against every entry. An entry earns `gain` for each step above `floor`."""

    column: Column
    floor: int = 0
    gain: int = 0
    is_from_model: bool = False

    def steps(self, position: int) -> int:
        """An entry's likeness, or 0 if that earns nothing."""
        points = self.column.at(position)
        return points // self.gain + self.floor if points else 0


NO_LIKENESS = Likeness(NOTHING)


class Meaning(Protocol):
    def likeness(self, problem: Problem, expected: float) -> Likeness:
        """`expected` is the points that words alone should earn in a good match."""


class TableMeaning:
    """Vectors from the packaged table. A text's vector is the sum of its words'."""

    def __init__(self, corpus: Corpus) -> None:
        found = corpus.records(_ENTRY_VECTORS)
        whole = [found.block[start : start + DIMENSIONS] for start in found.starts[:-1]]
        self._matrix = Matrix(b"".join(whole), corpus.size)

    def likeness(self, problem: Problem, expected: float) -> Likeness:
        counted = counted_words(problem)
        total = sum([found.vector << MOST_HALVINGS - found.halvings for found in counted])
        if not total:
            return NO_LIKENESS
        # The table speaks only for the part of a problem that it has words for.
        unknown = sum([not found.vector and found.word.isalpha() for found in counted])
        gain = gain_for(expected * (1 - unknown / len(counted)))
        dots = self._matrix.dots(SPACE.rounded(total, SPACE.length(total), PROBLEM_LENGTH))
        floor = round(FLOOR * STEPS)
        return Likeness(self._matrix.points(dots, floor, gain), floor, gain)


def gain_for(expected: float) -> int:
    return min(round(MEANING * expected / STEPS), _MOST_GAIN)


def counted_words(problem: Problem) -> list[QueryTerm]:
    """The words that make up the problem's vector, the request's first."""
    return list(problem.said.values())[:_MOST_WORDS]


def parts_of(entry: Entry) -> list[Part]:
    name = " ".join(dict.fromkeys(english().words(fields.NAME.field.text(entry))))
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


def scaled_parts(entry: Entry) -> Iterator[tuple[Part, int]]:
    """Each part that has a vector, with that vector as it counts in the entry's."""
    for part in parts_of(entry):
        if part.text and (vector := text_vector(part.text)):
            yield part, vector * round(part.weight * _UNIT / SPACE.length(vector))


def shares_of(problem: Problem, corpus: Corpus, position: int) -> Shares:
    """A cosine is a sum over the problem's words, and just as well over the entry's tiers."""
    counted, record = counted_words(problem), corpus.records(_ENTRY_VECTORS)[position]
    by_word = [found.vector << MOST_HALVINGS - found.halvings for found in counted]
    asked = sum(by_word)
    lengths = SPACE.length(asked) * ENTRY_LENGTH

    def share(packed: int, start: int = 0) -> float:
        numbers = SPACE.numbers(packed)
        dot: int = sum(map(mul, numbers, record[start : start + DIMENSIONS]))
        return (dot - ZERO * sum(numbers)) / lengths

    others = range(DIMENSIONS, len(record), DIMENSIONS + 1)
    by_tier = {TIERS[record[start]]: share(asked, start + 1) for start in others}
    main = share(asked) - math.fsum(by_tier.values())
    said = [found.word for found in counted]
    return Shares(said, list(map(share, by_word)), {_MAIN_TIER: main} | by_tier)


def _entry_vectors(entries: Sequence[Entry]) -> Iterator[bytes]:
    """An entry's rounded vector; then, for each tier but the main one, its number and its part."""
    for entry in entries:
        parts = list(scaled_parts(entry))
        total = sum([vector for _, vector in parts])
        length = SPACE.length(total)
        yield SPACE.rounded(total, length, ENTRY_LENGTH) + b"".join(
            bytes([TIERS.index(part.tier)]) + SPACE.rounded(vector, length, ENTRY_LENGTH)
            for part, vector in parts
            if part.tier != _MAIN_TIER
        )


_ENTRY_VECTORS = Record("weighted-vectors", _entry_vectors)
