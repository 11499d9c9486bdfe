"""Two rows side by side, by tier and by problem word."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

from router.model.explanation import Explanation
from router.model.row import Row
from router.text.stopwords import STOPWORDS

_DECIMALS = 6
# Points for priority, recency or a link, which no word of the problem earned.
NO_WORD = "(no word)"
# Points for likeness of meaning that came from stopwords, or from words too slight to be named.
MEANING = "(meaning)"


def gap_between(own: Row | None, winner: Row) -> dict[str, Any]:
    """What the winner has that the entry lacks. An entry without a row has 0 everywhere."""
    by_word = _side_by_side(word_points(own) if own else {}, word_points(winner))
    return {
        "winner": winner.slug,
        "points": round(winner.score - (own.score if own else 0), _DECIMALS),
        "by_tier": _side_by_side(own.match_breakdown if own else {}, winner.match_breakdown),
        "by_word": sorted(by_word, key=lambda part: (part["own"] - part["winner"], part["name"])),
    }


def _side_by_side(own: Mapping[str, float], winner: Mapping[str, float]) -> list[dict[str, Any]]:
    names = {**winner, **own}
    return [{"name": n, "own": own.get(n, 0), "winner": winner.get(n, 0)} for n in names]


def word_points(row: Row) -> dict[str, float]:
    """The part of a row's score that each problem word earned, and under `NO_WORD` the rest."""
    shares: dict[str, list[float]] = {}
    for word, points in _shares(row.explanation, 1):
        shares.setdefault(word, []).append(points)
    totals = {word: math.fsum(parts) for word, parts in shares.items()}
    totals[NO_WORD] = row.score - math.fsum(totals.values())
    rounded = sorted((-round(total, _DECIMALS), word) for word, total in totals.items())
    return {word: -int(less) if less.is_integer() else -less for less, word in rounded if less}


def _shares(node: Explanation, scale: float) -> Iterator[tuple[str, float]]:
    """Words that earned a node together share it evenly."""
    words = [node.detail["word"]] if "word" in node.detail else node.detail.get("words", ())
    if node.detail.get("how") == "meaning":
        yield from _by_likeness(node, scale * node.value)
    elif words:
        yield from ((word, scale * node.value / len(words)) for word in words)
    elif node.op == "max" and node.children:
        yield from _shares(max(node.children, key=lambda child: child.value), scale)
    elif node.op == "product":
        factor = next((child for child in node.children if any(_shares(child, 1))), None)
        if factor and factor.value:
            yield from _shares(factor, scale * node.value / factor.value)
    else:
        for child in node.children:
            yield from _shares(child, scale)


def _by_likeness(node: Explanation, points: float) -> Iterator[tuple[str, float]]:
    """Whole points for each word, in proportion to what it adds to the likeness."""
    likeness, rest = _sum_over_words(node), points
    if likeness and likeness.value > 0:
        # Words that the explanation lumps together may add up to less than nothing.
        named = [part for part in likeness.children if "word" in part.detail and part.value > 0]
        whole = max(likeness.value, math.fsum(part.value for part in named))
        for part in named:
            if part.detail["word"] not in STOPWORDS:
                share = int(points * part.value / whole)
                rest -= share
                yield part.detail["word"], share
    yield MEANING, rest


def _sum_over_words(node: Explanation) -> Explanation | None:
    if any("word" in child.detail for child in node.children):
        return node
    return next(filter(None, map(_sum_over_words, node.children)), None)
