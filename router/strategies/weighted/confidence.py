"""How far a score can be trusted, given how much the problem asked for."""

import math
from collections.abc import Sequence

from router.strategies.weighted.settings import SCALE
from router.strategies.weighted.terms import QueryTerm

# The share of the expected points at which confidence is one half, if two words match.
_HALF_CONFIDENT = 0.4
_MOST_WITNESSES = 6
# One everyday word that is a small part of the problem, where the two are not otherwise alike.
_INCIDENTAL = 4
_EVERYDAY = _SMALL_PART = 0.3
_ALIKE = 0.25
# The share of a good match's points that words earn without meaning.
WORDS_ALONE = 0.5


def expected_points(weight: int, rarest: float) -> float:
    """What words should earn in a good match, where the problem's words weigh `weight` in all.

    A long problem never matches in full, so this grows as its weight to the power 5/8. Square
    roots, unlike `pow`, are the same on every platform.
    """
    one_word = SCALE * rarest
    root = math.sqrt((weight + 1) / one_word)
    return one_word * root * math.sqrt(math.sqrt(root))


def thinness(witnesses: Sequence[QueryTerm], weight: int, by_meaning: float) -> float:
    """How many times the usual points the best entry needs. One shared word may be chance.

    `witnesses` are the problem's words that it has, and `by_meaning` is the share of the expected
    points that its likeness earns.
    """
    few = math.sqrt(3 / (min(len(witnesses), _MOST_WITNESSES) + 1))
    if len(witnesses) == 1 and by_meaning < _ALIKE:
        (word,) = witnesses
        is_everyday = word.facts.verb > 0 or word.telling < _EVERYDAY
        if is_everyday and word.weight < _SMALL_PART * weight:
            return few * _INCIDENTAL
    return few


class Confidence:
    """The best row's is best² / (best² + half²), and the others' fall with their points."""

    __slots__ = ("_best", "_whole", "half")

    def __init__(self, best: int, expected: float) -> None:
        self.half = int(_HALF_CONFIDENT * expected) + 1
        self._best = best or 1
        self._whole = best * best + self.half * self.half

    def of(self, points: int) -> float:
        return min((2000 * points * self._best // self._whole + 1) // 2, 1000) / 1000

    def points_for(self, confidence: float) -> int:
        """The fewest points whose rounded confidence reaches the given one."""
        halves = 2 * math.ceil(confidence * 1000 - 1e-6) - 1
        return max(-(-halves * self._whole // (2000 * self._best)), 1)
