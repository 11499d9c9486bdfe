"""The pieces of which every explanation here is made."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

from router.catalog.entry import Entry
from router.model.explanation import Explanation
from router.strategies.weighted.fields import SHORT_FIELDS, Weighed
from router.text.passage import Passage, line_with
from router.text.words import terms

leaf = Explanation.leaf
_passage = lru_cache(maxsize=64)(Passage)


def in_whole_points(
    says: str, factors: Iterable[Explanation], points: int, **detail: Any
) -> Explanation:
    """A product, and the whole points that the score has for it, which must be within 1 of it."""
    exact = Explanation.product("points", factors)
    rounding = leaf("rounding to whole points", points - exact.value)
    children = (exact, rounding) if rounding.value else (exact,)
    return Explanation(says, "sum", points, children, detail)


def marked(weighed: Weighed, entry: Entry, wanted: Sequence[str]) -> dict[str, Any]:
    """A node's evidence: the first of a field's texts that has a term, with the term marked."""
    text = line_with(wanted[0], weighed.texts(entry))
    return excerpt(weighed, text, wanted)


def marked_pair(entry: Entry, *pair: str) -> dict[str, Any]:
    """The same for two terms that stand side by side."""
    texts = ((weighed, text) for weighed in SHORT_FIELDS for text in weighed.texts(entry))
    weighed, text = next((weighed, text) for weighed, text in texts if pair in _pairs(text))
    return excerpt(weighed, text, pair)


def excerpt(weighed: Weighed, text: str, wanted: Sequence[str]) -> dict[str, Any]:
    passage = _passage(text)
    found = {"tier": weighed.tier, "words": passage.spellings(wanted)}
    return passage.marked(weighed.label, wanted) | found


@lru_cache(maxsize=64)
def _pairs(text: str) -> frozenset[tuple[str, ...]]:
    return frozenset(pairwise(terms(text)))
