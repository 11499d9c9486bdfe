"""Which entries have a given scope tag, domain, cluster or kind."""

from collections.abc import Iterator, Sequence
from functools import partial

from router.catalog.entry import Entry
from router.catalog.parts import OWNER_KEYS
from router.index.cache import BoundedCache, CacheBudget
from router.index.mask import Mask
from router.index.parts import Field
from router.index.postings import Postings
from router.text.normalise import normalise

FILTER_FACETS = ("domain", "cluster", "kind")


class Facet:
    """One property of entries: who has each value. Its terms are the values after `prefix`."""

    def __init__(
        self, postings: Postings, budget: CacheBudget, prefix: str = "", tagged: Sequence[int] = ()
    ) -> None:
        self._postings = postings
        self._prefix = prefix
        self._tagged = tagged
        self._masks = BoundedCache(self._build, budget, Mask.byte_size)

    def having(self, value: str) -> Mask:
        return self._masks[value]

    def lacking(self) -> Mask:
        """The entries without this scope key."""
        return self._masks[None]

    def values(self) -> Iterator[str]:
        return (term[len(self._prefix) :] for term in self._postings.starting_with(self._prefix))

    def _build(self, value: str | None) -> Mask:
        size = len(self._postings.lengths)
        if value is None:
            return Mask.everything(size) - Mask.of(self._tagged, size)
        return Mask.of(self._postings.positions(self._prefix + value), size)


def scope_value(key: str, value: str) -> str:
    """Owners are identifiers and must match exactly; other tags match in any letter case."""
    return value if key in OWNER_KEYS else value.casefold()


def filter_values(entry: Entry, facet: str) -> tuple[str, ...]:
    """An entry's domains, clusters or kind, as written."""
    if facet == "kind":
        return (entry.kind,) if entry.kind else ()
    return entry.routing.domains if facet == "domain" else entry.routing.clusters


def _scope_terms(entry: Entry) -> list[str]:
    return [repr(key) + scope_value(key, value) for key, value in entry.scope.items()]


SCOPE_KEYS = Field("scope_keys", lambda entry: tuple(entry.scope))
SCOPE_VALUES = Field("scope_values", _scope_terms)
FILTERS = {
    facet: Field(f"filter_{facet}", partial(filter_values, facet=facet), lambda v: (normalise(v),))
    for facet in FILTER_FACETS
}
WRITTEN = {facet: Field(f"written_{facet}", field.texts) for facet, field in FILTERS.items()}
