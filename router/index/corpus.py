"""The entries that can be routed to, and the indexes built over them."""

from _thread import RLock  # type: ignore[attr-defined,unused-ignore]  # `threading` is slow to load
from collections.abc import Callable, Hashable, Sequence
from typing import Any, TypeVar

from router.catalog import Catalog, Entry
from router.index.facets import Facet, filter_facet, scope_facets
from router.index.mask import Mask

Index = TypeVar("Index")
# The caller's own model: a vector for each text.
Embed = Callable[[list[str]], Sequence[Sequence[float]]]


class Corpus:
    """A catalog less its disabled and superseded entries, which no index ever sees.

    Entries are known by position. Positions follow slug order, so they break ties too.
    """

    def __init__(self, catalog: Catalog, embed: Embed | None = None) -> None:
        self.embed = embed
        self.catalog = Catalog(
            catalog, strategy=catalog.strategy, synonyms=catalog.synonyms, notices=catalog.notices
        )
        self.superseded = frozenset(
            slug for entry in catalog for slug in entry.supersedes if slug != entry.slug
        )
        live = (entry for entry in catalog if entry.enabled and entry.slug not in self.superseded)
        self.entries: tuple[Entry, ...] = tuple(sorted(live, key=lambda entry: entry.slug))
        self.size = len(self.entries)
        self.catalog_size = len(catalog)
        self.position_of = {entry.slug: position for position, entry in enumerate(self.entries)}
        self.everything = Mask.of(range(self.size), self.size)
        self.scopes = scope_facets(self.entries, self.everything)
        self._indexes: dict[Hashable, Any] = {}
        self._lock = RLock()

    def index(self, build: Callable[..., Index], *arguments: Hashable) -> Index:
        """`build(self, *arguments)`, made on first use and shared by all strategies and threads."""
        key = (build, *arguments)
        if key not in self._indexes:
            with self._lock:
                if key not in self._indexes:
                    self._indexes[key] = build(self, *arguments)
        built: Index = self._indexes[key]
        return built

    def facet(self, name: str) -> Facet:
        """Who has which domain, cluster or kind."""
        return self.index(_filter_facet, name)


def _filter_facet(corpus: Corpus, name: str) -> Facet:
    return filter_facet(corpus.entries, corpus.everything, name)
