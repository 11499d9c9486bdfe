"""The depth strategy's indexes, for callers to read."""

from collections.abc import Iterable, Mapping
from datetime import date, timedelta
from typing import Any

from router.basics.errors import RouteError, describe
from router.catalog import Catalog, values
from router.index.corpus import Corpus
from router.index.entities import key_of
from router.index.network import network_of
from router.model.query import Query
from router.stages.partition import funnel
from router.strategies.depth.windows import LATEST


class EntityIndex:
    """Look-ups by entity and date that never scan. `scope` bounds them as it does a route."""

    def __init__(
        self, catalog: Catalog | Mapping[str, Any], *, scope: Mapping[str, Any] | None = None
    ) -> None:
        corpus = Corpus(catalog if isinstance(catalog, Catalog) else Catalog.from_dict(catalog))
        narrowed = funnel(corpus, Query("", scope=scope).scope)
        visible = narrowed[-1][1] if narrowed else corpus.everything
        self._network = network_of(corpus, visible, visible)

    def naming(self, entity: str) -> list[str]:
        """The slugs of the entries that name an entity, in any letter case."""
        return self._slugs(self._holders(entity))

    def degree(self, entity: str) -> int:
        """How many entries name an entity."""
        return len(self._holders(entity))

    def neighbours(self, entity: str) -> list[str]:
        """The slugs of the entries one link or shared entity away from those that name it."""
        edges, holders = self._network.edges, self._holders(entity)
        found = {
            other for position in holders for edge in edges[position] for other in edge.targets
        }
        return self._slugs(sorted(found.difference(holders)))

    def between(self, start: str | date, end: str | date) -> list[str]:
        """The slugs of the entries created from `start` to `end`, both included, oldest first."""
        try:
            first, last = values.moment(start), values.moment(end)
        except values.BadValue as error:
            raise RouteError(f"each end of a date range {error}") from None
        is_whole_day = len(str(end).strip()) == len("2025-03-31")
        step = min(timedelta(days=1) if is_whole_day else timedelta(seconds=1), LATEST - last)
        return self._slugs(self._network.during(first, last + step))

    def _holders(self, entity: object) -> list[int]:
        if not isinstance(entity, str):
            raise RouteError(f"an entity's name must be text, not {describe(entity)}")
        known = self._network.known[key_of(entity)]
        return sorted(self._network.naming(known)) if known else []

    def _slugs(self, positions: Iterable[int]) -> list[str]:
        return [self._network.entries[position].slug for position in positions]
