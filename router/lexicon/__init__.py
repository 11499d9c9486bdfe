"""The table of English: how telling each word is, and a vector for what it means."""

import os
import struct
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import TypeVar

from router.basics.errors import RouteError
from router.index.vectors import dot
from router.lexicon.table import SPACE, Vectors, Words
from router.text.words import Memo, chunks

WORDS_PATH = os.path.join(os.path.dirname(__file__), "words.bin")
TABLE_PATH = os.path.join(os.path.dirname(__file__), "vectors.bin")
# A longer text could overflow a packed vector, and would say little more.
_MOST_CHARACTERS = 2_000
Part = TypeVar("Part")


@cache
def english() -> Words:
    """The packaged words, read on first use."""
    return _read(WORDS_PATH, Words)


@cache
def vectors() -> Vectors:
    """Their vectors, read on first use."""
    return _read(TABLE_PATH, lambda data: Vectors(data, english()))


def text_vectors() -> Callable[[str], int]:
    """A function that sums a text's words' vectors, packed. It remembers many, so drop it after."""
    table = english()
    of_word = Memo(lambda word: vectors().packed(table.rows(word))).__getitem__

    def add_up(chunk: str) -> int:
        found = list(map(of_word, table.whole_words(chunk)))
        return found[0] if len(found) == 1 else sum(found)

    of_chunk = Memo(add_up, most=80_000).__getitem__
    return lambda text: sum(map(of_chunk, chunks(text[:_MOST_CHARACTERS])))


def likeness(text: str, other: str) -> float:
    """The cosine of two texts' vectors, or 0 if that is less. Unrelated texts are near 0.1."""
    (numbers, length), (others, other_length) = _measured(text), _measured(other)
    return max(round(dot(numbers, others) / (length * other_length or 1), 3), 0)


def forget_table() -> None:
    """Drop all that was read, so that a measurement starts cold."""
    for remembered in (english, vectors, _measured):
        remembered.cache_clear()


@lru_cache(maxsize=256)
def _measured(text: str) -> tuple[Sequence[int], float]:
    packed = text_vectors()(text)
    return SPACE.numbers(packed), SPACE.length(packed)


def _read(path: str, decode: Callable[[bytes], Part]) -> Part:
    try:
        with open(path, "rb") as file:
            return decode(file.read())
    except (OSError, ValueError, struct.error) as error:
        raise RouteError(
            f"the word-vector table ({os.path.basename(path)}) cannot be read: {error}; "
            "reinstall knowledge-router"
        ) from None
