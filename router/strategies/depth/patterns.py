"""Whole-word patterns, matched with no backtracking.

A pattern is words in order. `a|b` is either word, `*` any word, `*ed` a word with that ending,
`@` an entity, `^` the start, and `...` a gap of up to twelve words.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence

from router.basics.errors import RouteError, describe
from router.index.entities import folded

ENTITY = "@"
_START = "^"
_GAP = 12
_SYMBOLS = (ENTITY, _START, "*", "*ed")

# For each word: what it may be, and how many words may be skipped before it.
Pattern = list[tuple[frozenset[str], int]]


def compile_pattern(text: str) -> Pattern:
    steps: Pattern = []
    gap = 0
    for token in text.split():
        if token == "...":
            gap = _GAP
            continue
        choices = [[part] if part in _SYMBOLS else folded(part) for part in token.split("|")]
        if not all(choices) or (len(choices) > 1 and max(map(len, choices)) > 1):
            raise RouteError(f"in the cue {describe(text)}, {describe(token)} must be single words")
        for alternatives in zip(*choices, strict=True):
            steps.append((frozenset(alternatives), gap))
            gap = 0
    if not steps:
        raise RouteError(f"the cue {describe(text)} has no words")
    return steps


class Sentence:
    """A problem's words, with each entity as the one word `ENTITY`."""

    def __init__(self, said: Sequence[str]) -> None:
        self._said = (_START, *said)
        self._places: dict[str, list[int]] = {}
        for place, word in enumerate(self._said):
            self._places.setdefault(word, []).append(place)
        self._places["*"] = list(range(1, len(self._said)))
        self._places["*ed"] = [
            place
            for place, word in enumerate(self._said)
            if len(word) > 4 and word.endswith("ed") and not word.endswith("eed")
        ]

    def find(self, patterns: Iterable[Pattern]) -> list[str]:
        """The words that each pattern matched. Patterns that start at one word count once."""
        found: dict[int, str] = {}
        for places in filter(None, map(self._first_match, patterns)):
            found.setdefault(places[0], self._quote(places))
        return list(found.values())

    def _first_match(self, pattern: Pattern) -> list[int]:
        """The places of the words of the match that ends first."""
        matches: dict[int, list[int]] = {}
        for choices, gap in pattern:
            earlier, ends, matches = matches, list(matches), {}
            present = self._places.keys() & choices
            for place in sorted([place for word in present for place in self._places[word]]):
                before = bisect_left(ends, place)
                if not ends:
                    matches[place] = [place]
                elif before and place - ends[before - 1] <= gap + 1:
                    matches[place] = [*earlier[ends[before - 1]], place]
            if not matches:
                return []
        return [place for place in next(iter(matches.values())) if place] or [0]

    def _quote(self, places: list[int]) -> str:
        shown = [self._said[p] if p in places else ENTITY for p in range(places[0], places[-1] + 1)]
        return re.sub(f"{ENTITY}( {ENTITY})*", "…", " ".join(shown))
