"""What a card must show in phase two, so that one everyday word is not taken for the symptom."""

import math
from collections.abc import Collection, Sequence
from itertools import pairwise

from router.catalog.entry import Entry
from router.index.corpus import Corpus
from router.index.vectors import dot
from router.lexicon import english, text_vector
from router.lexicon.table import SPACE
from router.strategies.scoped.codes import card_body
from router.text.display import counted
from router.text.stopwords import STOPWORDS
from router.text.words import is_unspaced, words

ENOUGH_WORDS = 3
# The share of `min_likeness` that a card needs if it has two of the words, or if it has one and
# near equivalents of the others ("filesystem" for "disk").
TWO_WORDS, NEAR_WORDS = 0.7, 0.8


def has_two_words(pairs: Sequence[str]) -> bool:
    """Whether some pairs, in the problem's order, are more than one word of three characters."""
    return len(pairs) > 2 or any(first[-1] != second[0] for first, second in pairwise(pairs))


class Support:
    """Judges cards, and keeps the vectors of the texts that it has read."""

    def __init__(self, corpus: Corpus) -> None:
        self._vectors = corpus.cache(_vector, lambda _: 700)

    def shortfall(
        self, card: Entry, asked: Sequence[str], shared: Sequence[str], min_likeness: float
    ) -> str:
        """Why a card that has the `shared` words of those `asked` is no match; "" if it is one."""
        if pairs := list(filter(is_unspaced, shared)):
            is_enough = len(pairs) < len(shared) or has_two_words(pairs) or _has_most(card, asked)
            return "" if is_enough else "they are one word, and it lacks the other characters"
        if len(shared) >= ENOUGH_WORDS or any(map(_is_a_name, shared)):
            return ""
        problem, about = " ".join(asked), f"{card.name} {card.description}"
        found = max(self._likeness(problem, card.name), self._likeness(problem, about))
        needed = round(min_likeness * (TWO_WORDS if len(shared) == 2 else 1), 3)
        near, lacked = round(min_likeness * NEAR_WORDS, 3), set(asked) - set(shared)
        if found >= needed or (found >= near and self._nearness(lacked, about) >= near):
            return ""
        has = counted(len(shared), "everyday word")
        return f"its likeness in meaning is {found:g}, where a card with {has} needs {needed:g}"

    def _nearness(self, lacked: Collection[str], text: str) -> float:
        """The mean likeness of each lacked word to its nearest in a text."""
        own = set(words(text)) - STOPWORDS
        nearest = [max([0, *(self._likeness(word, other) for other in own)]) for word in lacked]
        return round(math.fsum(nearest) / (len(nearest) or 1), 3)

    def _likeness(self, text: str, other: str) -> float:
        (numbers, length), (others, other_length) = self._vectors[text], self._vectors[other]
        return max(round(dot(numbers, others) / (length * other_length or 1), 3), 0)


def _vector(text: str) -> tuple[Sequence[int], float]:
    packed = text_vector(text)
    return SPACE.numbers(packed), SPACE.length(packed)


def _is_a_name(word: str) -> bool:
    """A code, a product or a word of another language, whose meaning the table does not have."""
    return not (word.isdigit() or english().knows(word))


def _has_most(card: Entry, asked: Sequence[str]) -> bool:
    """A Chinese character has a meaning of its own, so these stand in for the table."""
    characters = set("".join(filter(is_unspaced, asked)))
    return 2 * len(characters.intersection(card.name + card_body(card))) > len(characters)
