"""The pieces of which every explanation here is made."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import Any

from router.catalog.entry import Entry
from router.model.explanation import Explanation
from router.strategies.weighted.fields import SHORT_FIELDS, Weighed
from router.text.passage import Passage
from router.text.words import terms

leaf = Explanation.leaf
_passage = lru_cache(maxsize=64)(Passage)
_pairs = lru_cache(maxsize=64)(lambda text: frozenset(pairwise(terms(text))))


def in_whole_points(
    says: str, factors: Iterable[Explanation], points: int, **detail: Any
) -> Explanation:
    """A product, and the whole points that the score has for it, which must be within 1 of it."""
    exact = Explanation.product("points", factors)
    rounding = leaf("rounding to whole points", points - exact.value)
    children = (exact, rounding) if rounding.value else (exact,)
    return Explanation(says, "sum", points, children, detail)


def marked(weighed: Weighed, text: str, *wanted: str) -> dict[str, Any]:
    """A node's evidence: an excerpt of a field's text, with some terms marked."""
    found = {"tier": weighed.tier, "words": _passage(text).spellings(wanted)}
    return _passage(text).marked(weighed.label, wanted) | found


def marked_pair(entry: Entry, *pair: str) -> dict[str, Any]:
    """The same for the first text in which two terms stand side by side."""
    texts = ((weighed, text) for weighed in SHORT_FIELDS for text in weighed.texts(entry))
    return next(marked(weighed, text, *pair) for weighed, text in texts if pair in _pairs(text))
