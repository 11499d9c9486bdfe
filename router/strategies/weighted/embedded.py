"""Likeness by the caller's own model, in place of the table."""

import math
from collections.abc import Iterator, Sequence
from functools import partial

from router.basics.errors import RouteError, describe
from router.catalog.entry import Entry
from router.index.corpus import Corpus, Embed
from router.index.fields import routing_phrases
from router.index.matrix import Matrix
from router.index.parts import Record
from router.index.vectors import length_of, rounded
from router.lexicon import english
from router.strategies.weighted import fields
from router.strategies.weighted.meaning import NO_LIKENESS, Likeness, likeness_of
from router.strategies.weighted.problem import Problem
from router.strategies.weighted.settings import MODEL_MEANING

_MOST_CHARACTERS = 2_000
# Finer than the table's: a model has more dimensions, and may use them unevenly.
_LENGTH = 80
_NAME = 0.3
# With fewer entries than this, the least alike may still be the answer.
_FEWEST_TO_FIND_CHANCE = 5


class ModelMeaning:
    """The model sees all the entries once, in one call, and then each problem."""

    def __init__(self, corpus: Corpus) -> None:
        assert corpus.embed is not None
        self._embed = corpus.embed
        record = Record("weighted-embedded", partial(_entry_vectors, corpus.embed), saved=False)
        vectors = [corpus.records(record)[position] for position in range(corpus.size)]
        self._matrix = Matrix(vectors, 8)

    def likeness(self, problem: Problem, expected: float) -> Likeness:
        if not self._matrix.size:
            return NO_LIKENESS
        (vector,) = _embedded(self._embed, [problem.wanted_text()[:_MOST_CHARACTERS]])
        if len(vector) != self._matrix.dimensions:
            raise RouteError(
                f"embed gave {len(vector)} numbers for the problem, but "
                f"{self._matrix.dimensions} for each entry; use one model for both"
            )
        asked, steps = rounded(vector, _LENGTH), _LENGTH * _LENGTH
        chance = 0
        if self._matrix.size >= _FEWEST_TO_FIND_CHANCE:
            # Some models find all texts alike. The least alike entry shows what is only chance.
            chance = min(max(self._matrix.least(self._matrix.dots(asked)), 0), steps * 9 // 10)
        found = likeness_of(self._matrix, asked, steps, MODEL_MEANING * expected, chance)
        return found._replace(is_from_model=True)


def _texts(entry: Entry) -> tuple[str, str]:
    """What the model is shown of an entry: all that describes it, and its name alone."""
    name = " ".join(dict.fromkeys(english().words(fields.NAME.field.text(entry)))) or entry.slug
    phrases = ", ".join((*routing_phrases(entry), *entry.tags))
    texts = (name, fields.wanted_and_refused(entry)[0].rstrip(". "), phrases)
    return ". ".join(filter(None, texts))[:_MOST_CHARACTERS], name[:_MOST_CHARACTERS]


def _entry_vectors(embed: Embed, entries: Sequence[Entry]) -> Iterator[bytes]:
    found = _embedded(embed, [text for entry in entries for text in _texts(entry)])
    for whole, name in zip(found[::2], found[1::2], strict=True):
        share = _NAME * length_of(whole) / length_of(name)
        yield rounded([a + share * b for a, b in zip(whole, name, strict=True)], _LENGTH)


def _embedded(embed: Embed, texts: list[str]) -> list[list[float]]:
    answer = embed(texts)
    try:
        found = [list(map(float, vector)) for vector in answer]
    except (TypeError, ValueError):
        raise RouteError(
            f"embed must return a list of numbers for each text, not {describe(answer)}"
        ) from None
    if len(found) != len(texts):
        raise RouteError(f"embed returned {len(found)} vectors for {len(texts)} texts")
    if len(set(map(len, found))) != 1 or not found[0]:
        raise RouteError("embed must return vectors of one length, which is not 0")
    if not all(math.isfinite(math.hypot(*vector)) for vector in found):
        raise RouteError("embed returned a vector with a number that is not finite")
    return found
