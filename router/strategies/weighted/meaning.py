"""Likeness: the cosine of the problem's vector and an entry's, the points it earns, and why."""

import struct
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, Protocol

from router.catalog.entry import Entry
from router.index import fields
from router.index.corpus import Corpus
from router.index.lanes import Column, scaled_column
from router.index.mask import Mask
from router.index.matrix import Matrix
from router.index.parts import Record
from router.index.vectors import LENGTH, ZERO, dot, rounded
from router.lexicon import background, english, text_vector, vectors
from router.lexicon.table import DIMENSIONS, SPACE
from router.model.explanation import Explanation, leaf
from router.strategies.weighted import weights
from router.strategies.weighted.fields import names, wanted
from router.strategies.weighted.query import Wording
from router.text.display import counted

# More words than these would overflow a packed vector, and add nothing to what it means.
_MOST_WORDS = 400
_MOST_WORDS_SHOWN = 8
_HIGHEST = 110  # hundredths: rounding can take a cosine past 1
_LONG = 200
_UNIT = 1 << 20
# An entry's vector, then the mean and deviation of ordinary prompts' cosines, in thousandths.
_RECORD = struct.Struct(f"<{DIMENSIONS}s2h")


class Likeness(NamedTuple):
    """One wording against every entry. Each hundredth above `chance` earns `rate` points.

    `words` has the packed vector of each word, as it counts in the wording's.
    """

    cosines: bytes
    chance: int
    rate: int
    words: Mapping[str, int]

    def of(self, position: int) -> float:
        return (self.cosines[position] - ZERO) / 100

    def column(self) -> Column:
        faint = ZERO + self.chance + weights.FAINT - weights.CHANCE
        above_chance = bytes(faint) + bytes(range(faint - ZERO - self.chance, ZERO - self.chance))
        return scaled_column(
            self.cosines.translate(above_chance), self.rate, _HIGHEST - self.chance
        )

    def points(self, name: str, cosine: Explanation) -> Explanation:
        above = [cosine, leaf("what is only chance", -self.chance / 100)]
        rate = leaf("points for a likeness of 1, in this problem", 100 * self.rate)
        node = Explanation.product(name, [rate, Explanation.sum("likeness above chance", above)])
        return node._replace(value=round(node.value), detail={"word": "meaning", "how": "meaning"})


class Meaning(Protocol):
    def likeness(self, wording: Wording, expected: float, visible: Mask) -> Likeness | None:
        """`expected` is the points that words alone should earn in a good match."""

    def explain(self, likeness: Likeness, position: int) -> Explanation:
        """Why an entry has its points in the likeness's column."""

    def usual(self, likeness: Likeness, position: int) -> tuple[float, float]:
        """The mean and the standard deviation of ordinary prompts' cosines with an entry."""


class TableMeaning:
    """Vectors from the packaged table. A text's vector is the sum of its words'."""

    def __init__(self, corpus: Corpus) -> None:
        self._records = corpus.records(Record("weighted-vectors", _entry_records))
        self._matrix = Matrix(self._records.block, DIMENSIONS, _RECORD.size)

    def likeness(self, wording: Wording, expected: float, visible: Mask) -> Likeness | None:
        tenths = dict.fromkeys(english().words(wording.own), 10)
        for word in english().words(wording.aside):
            tenths.setdefault(word, round(10 * weights.ASIDE))
        said = list(tenths)[:_MOST_WORDS]
        words = {word: vector * tenths[word] for word in said if (vector := vectors().of(word))}
        if not (total := sum(words.values())):
            return None
        # The table speaks only for the part of a problem that is in its script.
        share = sum(map(str.isascii, said)) / len(said)
        rate = round(weights.MEANING * expected * share * share / 100)
        return Likeness(self._matrix.cosines(SPACE.numbers(total)), weights.CHANCE, rate, words)

    def explain(self, likeness: Likeness, position: int) -> Explanation:
        """A cosine is a sum over the problem's words."""
        entry = [number - ZERO for number in self._records[position][:DIMENSIONS]]
        lengths = SPACE.length(sum(likeness.words.values())) * LENGTH
        shares = [(dot(SPACE.numbers(v), entry), word) for word, v in likeness.words.items()]
        shares.sort(reverse=True)
        shown, rest = shares[:_MOST_WORDS_SHOWN], shares[_MOST_WORDS_SHOWN:]
        nodes = [leaf(f"from {word!r}", round(n / lengths, 3), word=word) for n, word in shown]
        if rest:
            share = round(sum(n for n, _ in rest) / lengths, 3)
            nodes.append(leaf(f"from {counted(len(rest), 'more word')}", share))
        if rounding := round(likeness.of(position) - Explanation.sum("", nodes).value, 3):
            nodes.append(leaf("rounding to hundredths", rounding))
        return likeness.points("alike in meaning", Explanation.sum("likeness", nodes))

    def usual(self, likeness: Likeness, position: int) -> tuple[float, float]:
        _, mean, deviation = _RECORD.unpack(self._records[position])
        return mean / 1000, deviation / 1000


def spoken_name(entry: Entry) -> str:
    return " ".join(dict.fromkeys(english().words(" ".join(names(entry)))))


def _entry_vector(entry: Entry) -> bytes:
    """Its texts' vectors, each scaled to its weight, and added."""
    name, description = spoken_name(entry), wanted(entry)
    routing = " ".join(fields.routing_phrases(entry))
    others = (name, routing, " ".join(entry.tags), fields.OPEN_FIRST.text(entry))
    texts = [(1.0, f"{name} {description or ' '.join(entry.routing.problem_spaces)}")]
    if len(description) > _LONG:
        # A long description's first sentence says what it is about; the rest says how.
        texts.append((weights.FIRST_SENTENCE, description.partition(". ")[0]))
    texts += [(weights.OTHER_FIELDS, text) for text in others if text]
    total = 0
    for weight, text in texts:
        if vector := text_vector(text):
            total += vector * round(weight * _UNIT / SPACE.length(vector))
    return rounded(SPACE.numbers(total))


def _entry_records(entries: Sequence[Entry]) -> Iterator[bytes]:
    for vector in map(_entry_vector, entries):
        mean, deviation = background().usual_cosine([number - ZERO for number in vector])
        yield _RECORD.pack(vector, round(1000 * mean), round(1000 * deviation) or 1)
