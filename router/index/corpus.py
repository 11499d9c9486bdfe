"""The entries that can be routed to, with their index."""

from collections import ChainMap
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import count
from typing import Any, TypeVar

from router.catalog import Catalog, Entry, Notice
from router.index.cache import BoundedCache, CacheBudget, Key, Value
from router.index.facets import FILTERS, SCOPE_KEYS, SCOPE_VALUES, Facet
from router.index.index import Index, PartStore
from router.index.mask import Mask
from router.index.parts import Field

Derived = TypeVar("Derived")
# The caller's own model: a vector for each text.
Embed = Callable[[list[str]], Sequence[Sequence[float]]]

_CACHE_BYTES_AN_ENTRY = 1_500
_LEAST_CACHE_BYTES = 20_000_000


class Contents:
    """A catalog as it stood, with the entries that are neither disabled nor superseded by slug."""

    def __init__(
        self,
        by_slug: Mapping[str, Entry],
        strategy: str | None,
        synonyms: Iterable[Iterable[str]],
        notices: Iterable[Notice],
    ) -> None:
        self.by_slug = by_slug
        self.strategy = strategy
        self.synonyms = tuple(map(tuple, synonyms))
        self.notices = notices

    @classmethod
    def of(cls, catalog: Catalog) -> "Contents":
        by_slug = {entry.slug: entry for entry in catalog}
        return cls(by_slug, catalog.strategy, catalog.synonyms, list(catalog.notices))

    @cached_property
    def superseded(self) -> frozenset[str]:
        entries = [entry for entry in self.by_slug.values() if entry.supersedes]
        return frozenset(slug for e in entries for slug in e.supersedes if slug != e.slug)

    @cached_property
    def live_slugs(self) -> Sequence[str]:
        gone = self.superseded
        return sorted([slug for slug, e in self.by_slug.items() if e.enabled and slug not in gone])

    def live_entries(self) -> Sequence[Entry]:
        return tuple(map(self.by_slug.__getitem__, self.live_slugs))

    def to_catalog(self) -> Catalog:
        """A catalog to hand out. Registering an entry in it changes nothing here."""
        catalog = Catalog(strategy=self.strategy, synonyms=self.synonyms, notices=self.notices)
        catalog._entries = ChainMap({}, self.by_slug)  # type: ignore[assignment,arg-type]
        return catalog


class Corpus(Index):
    """A catalog less its disabled and superseded entries, which the index never sees.

    Entries are known by position. Positions follow slug order, so they break ties too. When the
    index is saved, each of `entries` is read on first use, so a query should not loop over them.
    """

    def __init__(
        self,
        catalog: Catalog | Contents,
        embed: Embed | None = None,
        earlier: "Corpus | None" = None,
        store: PartStore | None = None,
    ) -> None:
        self.contents = contents = Contents.of(catalog) if isinstance(catalog, Catalog) else catalog
        super().__init__(contents.live_entries(), earlier, store)
        self.embed = embed
        self.synonyms = contents.synonyms
        self.superseded = contents.superseded
        self.slugs = contents.live_slugs
        self.size = len(self.slugs)
        self.catalog_size = len(contents.by_slug)
        self.everything = Mask.everything(self.size)
        self._budget = CacheBudget(max(_CACHE_BYTES_AN_ENTRY * self.size, _LEAST_CACHE_BYTES))
        self._derived: dict[Hashable, Any] = {}

    @cached_property
    def catalog(self) -> Catalog:
        return self.contents.to_catalog()

    @cached_property
    def position_of(self) -> dict[str, int]:
        return dict(zip(self.slugs, count()))

    @cached_property
    def scopes(self) -> dict[str, Facet]:
        """A facet for each scope key in use."""
        keys = self.postings(SCOPE_KEYS)
        return {
            key: Facet(self.postings(SCOPE_VALUES), self._budget, repr(key), keys.positions(key))
            for key in keys
        }

    def facet(self, name: str) -> Facet:
        """Who has which domain, cluster or kind, by normalised value."""
        return self.derived(_filter_facet, name)

    def where(self, name: str, holds: Callable[[Entry], object]) -> list[tuple[int, Entry]]:
        """The few entries of which something is true, found without reading the others."""
        field = Field(name, lambda entry: ("yes",) if holds(entry) else ())
        return [(place, self.entries[place]) for place in self.postings(field).positions("yes")]

    def cache(
        self, build: Callable[[Key], Value], weigh: Callable[[Value], int]
    ) -> BoundedCache[Key, Value]:
        """A new cache within this corpus's one budget. `weigh` gives a value's bytes."""
        return BoundedCache(build, self._budget, weigh)

    def derived(self, build: Callable[..., Derived], *arguments: Hashable) -> Derived:
        """`build(self, *arguments)`, made once in memory. It is not saved, nor kept by an edit."""
        key = (build, *arguments)
        if key not in self._derived:
            with self._lock:
                if key not in self._derived:
                    self._derived[key] = build(self, *arguments)
        built: Derived = self._derived[key]
        return built


def _filter_facet(corpus: Corpus, name: str) -> Facet:
    return Facet(corpus.postings(FILTERS[name]), corpus._budget)
