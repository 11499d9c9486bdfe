"""What the tour's steps are given: a small catalog, words, and word vectors."""

import json
import math
import re
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from router.lexicon import text_vector
from router.lexicon.table import SPACE


class Entry(NamedTuple):
    name: str
    solves: str
    description: str
    open_first: str
    notes: str
    team: str
    retired: bool

    @property
    def text(self) -> str:
        return "\n".join((self.solves, self.description, self.open_first, self.notes))


def _entry(given: dict[str, Any]) -> Entry:
    return Entry(
        name=given["slug"],
        solves=given["routing"]["problem_spaces"][0],
        description=given["description"],
        open_first=given["open_first"][0]["summary"],
        notes=given["notes"][0]["note"],
        team=given.get("scope", {}).get("project_id", ""),
        retired=not given.get("enabled", True),
    )


CATALOG_JSON = json.loads(Path(__file__).with_name("catalog.json").read_bytes())
ENTRIES = tuple(map(_entry, CATALOG_JSON["entries"]))
# The steps' own copy, which a visitor may change.
CATALOG = list(ENTRIES)
WORD = re.compile(r"[^\W_]+")


@lru_cache(maxsize=1024)
def words(text: str) -> frozenset[str]:
    return frozenset(WORD.findall(text.lower()))


@lru_cache(maxsize=1024)
def vector(text: str) -> tuple[int, ...]:
    """The sum of the words' vectors, from the table that `router` ships."""
    packed = sum(map(text_vector, words(text)))
    return tuple(SPACE.numbers(packed))


@lru_cache(maxsize=1024)
def length(numbers: tuple[int, ...]) -> float:
    """1 for a text with no known word, so that it can be divided by."""
    return math.sqrt(sum(number * number for number in numbers)) or 1
