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
_SIGNALS = ("not for", "writes", "only reads", "deprecated", "replaces")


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
    for word, points in (
        _listed(row) if "word_points" in row.details else _shares(row.explanation, 1)
    ):
        shares.setdefault(word, []).append(points)
    totals = {word: math.fsum(parts) for word, parts in shares.items()}
    totals[NO_WORD] = row.score - math.fsum(totals.values())
    rounded = sorted((-round(total, _DECIMALS), word) for word, total in totals.items())
    return {word: -int(less) if less.is_integer() else -less for less, word in rounded if less}


def _listed(row: Row) -> Iterator[tuple[str, float]]:
    """Weighted's own list. What a signal adds or takes goes under its name, such as "(not for)"."""
    for item in row.word_points:
        if item["how"] in _SIGNALS:
            yield f"({item['how']})", item["points"]
        else:
            yield MEANING if item["word"] in STOPWORDS else item["word"], item["points"]


def _shares(node: Explanation, scale: float) -> Iterator[tuple[str, float]]:
    """Words that earned a node together share it evenly."""
    words = [node.detail["word"]] if "word" in node.detail else node.detail.get("words", ())
    if words:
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
