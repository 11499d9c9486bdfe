"""A row's explanation, and the same points split by tier and by word."""

from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any

from router.model.explanation import Explanation
from router.model.row import TIERS, Account
from router.strategies.weighted.scores import Scores
from router.text.rounding import apportion
from router.text.words import terms

_MOST_NOTES = 8
_IN_A_REMARK = 5
# For meaning and lifts, which no one field earns.
_MAIN_TIER = "family_text"


def account(
    scores: Scores, position: int, explain_confidence: Callable[[], Explanation]
) -> Account:
    by_tier: dict[str, float] = dict.fromkeys(TIERS, 0)
    nodes = []
    for node in scores.explain(position):
        shares = by_tier.items() if node.value < 0 or "part" in node.detail else _tier_shares(node)
        tiers = apportion(int(node.value), shares) or {_MAIN_TIER: int(node.value)}
        by_tier = {tier: points + tiers.get(tier, 0) for tier, points in by_tier.items()}
        nodes.append(node._replace(detail={**node.detail, "tiers": tiers}))
    nodes.sort(key=lambda node: -node.value)
    by_word = sorted(chain.from_iterable(map(_by_word, nodes)), key=lambda item: -item["points"])
    details = {"word_points": by_word, "remark": _remark(nodes)}
    notes = _matched_notes(scores, position)
    return Account(Explanation.sum("score", nodes), by_tier, notes, details, explain_confidence())


def _tier_shares(node: Explanation) -> Iterator[tuple[str, float]]:
    return ((part.detail["tier"], part.value) for part in node.walk() if "tier" in part.detail)


def _by_word(node: Explanation) -> Iterator[dict[str, Any]]:
    """Points for meaning, a part or a section are shared among the words that earned them."""
    how, points = node.detail["how"], int(node.value)
    shares = apportion(points, _words_below(node))
    for word, share in (shares or {node.detail.get("word", how): points}).items():
        says = f"{word!r} is near it in meaning" if how == "meaning" and shares else node.name
        yield {"word": word, "points": share, "how": how, "says": says}


def _words_below(node: Explanation) -> Iterator[tuple[str, float]]:
    for child in node.children:
        if "word" not in child.detail:
            yield from _words_below(child)
        elif child.detail.get("how") == "meaning":
            yield from apportion(int(child.value), _words_below(child)).items()
        else:
            yield child.detail["word"], child.value


def _remark(nodes: list[Explanation]) -> str:
    shown = (f"{n.detail.get('word', n.detail['how'])} {n.value:+}" for n in nodes[:_IN_A_REMARK])
    rest = len(nodes) - _IN_A_REMARK
    return ", ".join(shown) + (f" and {rest} more" if rest > 0 else "")


def _matched_notes(scores: Scores, position: int) -> list[str]:
    index, asked = scores.whole.index, scores.whole.terms.keys()
    matched = (
        note.id
        for note in (index.corpus.entries[position].notes if index.include_notes else ())
        if asked & terms(" ".join((note.note, *note.problem_spaces, *note.capabilities)))
    )
    return list(dict.fromkeys(matched))[:_MOST_NOTES]
