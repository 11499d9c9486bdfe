"""The table of English: how specific each word is, what it means, and how ordinary it is."""

import os
import struct
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import TypeVar

from router.basics.errors import RouteError
from router.index.vectors import dot
from router.lexicon.background import Background
from router.lexicon.table import SPACE, Vectors, Words

WORDS_PATH = os.path.join(os.path.dirname(__file__), "words.bin")
TABLE_PATH = os.path.join(os.path.dirname(__file__), "vectors.bin")
BACKGROUND_PATH = os.path.join(os.path.dirname(__file__), "background.bin")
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


@cache
def background() -> Background:
    """The statistics of ordinary prompts, read on first use."""
    return _read(BACKGROUND_PATH, Background)


def text_vector(text: str) -> int:
    """The sum of a text's words' vectors, packed."""
    return sum(map(vectors().of, english().words(text[:_MOST_CHARACTERS])))


def likeness(text: str, other: str) -> float:
    """The cosine of two texts' vectors, or 0 if that is less. Unrelated texts are near 0.1."""
    (numbers, length), (others, other_length) = _measured(text), _measured(other)
    return max(round(dot(numbers, others) / (length * other_length or 1), 3), 0)


@lru_cache(maxsize=256)
def _measured(text: str) -> tuple[Sequence[int], float]:
    packed = text_vector(text)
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
