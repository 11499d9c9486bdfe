"""Routing itself, which `evaluation/` and `diagnosis/` build on and `Router` inherits."""

from collections.abc import Iterable, Mapping
from copy import copy, deepcopy
from datetime import date
from typing import Any, TypeVar

from router.api.result import Result
from router.basics.errors import CatalogError, ItemNotFoundError, RouteError, describe, did_you_mean
from router.basics.limits import MAX_ENTRIES
from router.catalog import Catalog, Entry
from router.catalog.files import PathLike
from router.index.corpus import Contents, Corpus, Embed
from router.model.query import Query
from router.model.settings import Settings
from router.stages.budget import TokenCosts, TokenCounter
from router.stages.partition import hidden_fate
from router.strategies import strategy_class

GivenSettings = Settings | Mapping[str, Any] | None
Self = TypeVar("Self", bound="BaseRouter")


class BaseRouter:
    """A `Router` without loading and diagnosis."""

    def __init__(
        self,
        catalog: Catalog | Mapping[str, Any] | Corpus,
        strategy: str | None = None,
        settings: GivenSettings = None,
        *,
        count_tokens: TokenCounter | None = None,
        embed: Embed | None = None,
        **changes: Any,
    ) -> None:
        if not isinstance(catalog, (Catalog, Corpus)):
            catalog = Catalog.from_dict(catalog)
        if embed is not None and not callable(embed):
            raise RouteError(f"embed must be a function, not {describe(embed)}")
        self._corpus = catalog if isinstance(catalog, Corpus) else Corpus(catalog)
        self._corpus.embed = embed
        self._costs = TokenCosts(count_tokens)
        usual = self._corpus.contents.strategy or "tiered"
        self._choose(usual if strategy is None else strategy, settings, changes)

    def using(
        self: Self, strategy: str | None = None, settings: GivenSettings = None, **changes: Any
    ) -> Self:
        """A router with another strategy or other settings, sharing this one's indexes."""
        other = copy(self)
        if settings is None and strategy in (None, self.strategy):
            settings = self.settings
        other._choose(self.strategy if strategy is None else strategy, settings, changes)
        return other

    def edited(
        self: Self, add: Iterable[Entry | Mapping[str, Any]] = (), remove: Iterable[str] = ()
    ) -> Self:
        """A new router with entries added or removed. An added entry replaces its namesake.

        Only the added entries are analysed, and this router is left as it was.
        """
        old = self._corpus.contents
        by_slug = dict(old.by_slug)
        for slug in (
            remove if isinstance(remove, Iterable) and type(remove) is not str else [remove]
        ):
            if not isinstance(slug, str) or slug not in old.by_slug:
                raise self.not_found(slug, {})
            by_slug.pop(slug, None)
        if isinstance(add, (str, bytes)) or not isinstance(add, (Entry, Iterable)):
            raise CatalogError(f"add must be a list of entries, not {describe(add)}")
        added = Catalog([add] if isinstance(add, (Entry, Mapping)) else add)
        by_slug.update((entry.slug, entry) for entry in added)
        if len(by_slug) > MAX_ENTRIES:
            raise CatalogError(f"a catalog holds at most {MAX_ENTRIES:,} entries; split it")
        return self._over(Contents(by_slug, old.strategy, old.synonyms, old.notices))

    def _choose(self, name: str, settings: GivenSettings, changes: Mapping[str, Any]) -> None:
        chosen = strategy_class(name)
        if settings is None or isinstance(settings, Mapping):
            settings = chosen.defaults.updated(settings or {})
        elif not isinstance(settings, type(chosen.defaults)):
            wanted = type(chosen.defaults).__name__
            raise RouteError(f"{name} takes {wanted} or a dictionary, not {describe(settings)}")
        self._strategy = chosen(self._corpus, self._costs, settings.updated(changes))

    @property
    def catalog(self) -> Catalog:
        """Every entry that was given, with the `notices` from loading it."""
        return self._corpus.catalog

    @property
    def strategy(self) -> str:
        return self._strategy.name

    @property
    def settings(self) -> Any:
        """The strategy's settings, a frozen dataclass."""
        return self._strategy.settings

    def route(
        self,
        problem: str = "",
        *,
        limit: int | None = None,
        domain: str | None = None,
        cluster: str | None = None,
        include_notes: bool = True,
        scope: Mapping[str, Any] | None = None,
        kinds: str | Iterable[str] | None = None,
        paths: PathLike | Iterable[PathLike] | None = None,
        context: Mapping[str, Any] | None = None,
        budget: int | None = None,
        now: str | date | None = None,
    ) -> Result:
        """Rank the entries for a problem. `limit` 0 means all; None, the strategy's default."""
        query = Query(
            problem,
            limit,
            domain,
            cluster,
            include_notes,
            scope,
            kinds,
            paths,
            context,
            budget,
            now,
        )
        return Result(self._strategy, query)

    def hydrate(self, slug: str, *, scope: Mapping[str, Any] | None = None) -> Any:
        """A deep copy of an entry's payload. A scoped entry needs its `scope`, as in `route`."""
        asked = Query("", scope=scope).scope
        entry = self._corpus.contents.by_slug.get(slug) if isinstance(slug, str) else None
        if entry is None or hidden_fate(self._corpus, entry, asked):
            raise self.not_found(slug, asked)
        return {} if entry.payload is None else deepcopy(entry.payload)

    def not_found(self, slug: object, scope: Mapping[str, str]) -> ItemNotFoundError:
        """The error for a wrong slug. It suggests only entries that the scope may see."""
        entries = self._corpus.contents.by_slug.values()
        visible = [e for e in entries if not hidden_fate(self._corpus, e, scope)]
        # Entries that share a name have prefixed slugs, which the bare name should lead to.
        named = [repr(entry.slug) for entry in visible if entry.display_name == slug][:5]
        hint = f" Did you mean {' or '.join(named)}?" if named else ""
        hint = hint or did_you_mean(str(slug), (entry.slug for entry in visible))
        return ItemNotFoundError(f"no entry in scope has the slug {describe(slug)}.{hint}")

    def _over(self: Self, catalog: Contents) -> Self:
        """This router over another catalog. Entries that both have are not analysed again."""
        other = copy(self)
        other._corpus = Corpus(catalog, self._corpus.embed, earlier=self._corpus)
        other._costs = TokenCosts(self._costs.count)
        other._choose(self.strategy, self.settings, {})
        return other
