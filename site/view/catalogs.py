"""The catalogs that a live page can route, each indexed once."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from itertools import groupby
from typing import Any

from router import Catalog, CatalogError, Router
from router.catalog.entry import Entry
from router.catalog.files import parse_json, read_text
from router.index.facets import FILTER_FACETS, filter_values
from router.samples import SAMPLE_FOR_STRATEGY, sample_catalog
from view import ROOT

_MOST_CHOICES = 300


class Source:
    """A catalog that a page routes. `sample` names it if it is packaged; `case` is its fixture."""

    def __init__(
        self, catalog: Catalog | Router, sample: str = "", case: Mapping[str, Any] | None = None
    ) -> None:
        self._base = catalog if isinstance(catalog, Router) else Router(catalog, "tiered")
        self.catalog = self._base.catalog
        self.sample = sample
        self._case = case or {}
        self._routers: dict[str, Router] = {}

    def router(self, strategy: str, **settings: Any) -> Router:
        """A router that shares this catalog's indexes."""
        if strategy not in self._routers:
            self._routers[strategy] = self._base.using(strategy)
        plain = self._routers[strategy]
        return plain.using(settings=settings) if settings else plain

    def replacing(self, entries: Sequence[Entry]) -> "Source":
        """This source with some entries changed. Only those are read again."""
        other = Source(self._base.edited(add=entries))
        before = _choices_in(self.catalog.get(entry.slug) for entry in entries)
        other._choices = self._choices - before + _choices_in(entries)
        other.slugs = self.slugs
        return other

    @cached_property
    def slugs(self) -> tuple[str, ...]:
        """What can be asked about: every entry, then each file that failed to load."""
        failed = (n.path for n in self.catalog.notices if n.skipped and n.level != "info")
        return (*sorted(entry.slug for entry in self.catalog), *dict.fromkeys(failed))

    @cached_property
    def facets(self) -> dict[str, list[str]]:
        """The domains, clusters and kinds to offer. A fixture may ask for one that nobody has."""
        found = {}
        for facet in FILTER_FACETS:
            asked = [self._case[facet]] if facet != "kind" and self._case.get(facet) else []
            found[facet] = [*self._offered.get(facet, ()), *asked]
        return found

    @cached_property
    def scopes(self) -> dict[str, list[str]]:
        """The values of each scope key in use."""
        used = (name.removeprefix("scope.") for name in self._offered if name.startswith("scope."))
        keys = sorted({*used, *(self._case.get("scope") or ())})
        return {key: self._offered.get(f"scope.{key}", []) for key in keys}

    @cached_property
    def databases(self) -> dict[str, str]:
        """The `db_type` of each asset whose cards agree on one."""
        scopes = (entry.scope for entry in self.catalog if "asset_id" in entry.scope)
        pairs = {(scope["asset_id"], scope["db_type"]) for scope in scopes if "db_type" in scope}
        kinds = Counter(asset for asset, _ in pairs)
        return {asset: database for asset, database in sorted(pairs) if kinds[asset] == 1}

    @cached_property
    def _choices(self) -> Counter[tuple[str, str]]:
        return _choices_in(self.catalog)

    @cached_property
    def _offered(self) -> dict[str, list[str]]:
        groups = groupby(sorted(self._choices), lambda choice: choice[0])
        return {name: [value for _, value in group][:_MOST_CHOICES] for name, group in groups}


def _choices_in(entries: Iterable[Entry]) -> Counter[tuple[str, str]]:
    """How many entries have each value of a filter or a scope."""
    found: list[tuple[str, str]] = []
    for entry in entries:
        found += [(facet, v) for facet in FILTER_FACETS for v in filter_values(entry, facet)]
        found += [(f"scope.{key}", value) for key, value in entry.scope.items()]
    return Counter(found)


@cache
def sample(name: str) -> Source:
    """A packaged sample, by its own name."""
    return Source(Catalog.from_dict(sample_catalog(name)), name)


def sample_router(strategy: str, **settings: Any) -> Router:
    """A strategy on its own sample."""
    return sample(SAMPLE_FOR_STRATEGY[strategy]).router(strategy, **settings)


def fixture_case(name: str) -> tuple[dict[str, Any], str]:
    """A fixture by its path in `fixtures/`, and the folder that it is in."""
    path = os.path.join(ROOT, "fixtures", name)
    if ".." in name.split("/") or os.path.isabs(name) or not os.path.isfile(path):
        raise CatalogError(f"there is no sample or fixture named {name!r}")
    return parse_json(read_text(path), name), os.path.dirname(path)


@lru_cache(maxsize=8)
def open_source(name: str) -> Source:
    """A sample, or the catalog of a fixture."""
    if name in SAMPLE_FOR_STRATEGY.values():
        return sample(name)
    case, folder = fixture_case(name)
    given = case.get("catalog")
    if not isinstance(given, str):
        return Source(Catalog.from_dict(given, name), case=case)
    return Source(Router.load(os.path.normpath(os.path.join(folder, given))).catalog, case=case)
