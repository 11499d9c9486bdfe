"""The one class to learn."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import TYPE_CHECKING, Any

from router.api.result import Result
from router.basics.errors import CatalogError, ItemNotFoundError, RouteError, describe, did_you_mean
from router.basics.limits import MAX_ENTRIES
from router.catalog import Catalog, Entry
from router.catalog.files import PathLike
from router.catalog.sources import Sources
from router.index.corpus import Contents, Corpus, Embed
from router.model.query import Query
from router.model.settings import Settings
from router.stages.budget import TokenCosts, TokenCounter
from router.stages.partition import hidden_fate
from router.stages.run import Run
from router.strategies import strategy_class

if TYPE_CHECKING:
    from router.diagnosis import Diagnosis

GivenSettings = Settings | Mapping[str, Any] | None


class Router:
    """A catalog, a strategy and its settings. Routing changes nothing, so threads can share one.

    Settings come as the strategy's dataclass, a dictionary or keywords:
    `Router(catalog, "rules", top_k=3)`.
    """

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

    @classmethod
    def load(
        cls,
        *paths: PathLike | Iterable[PathLike],
        strategy: str | None = None,
        cache: bool | PathLike | None = None,
        exclude: str | Iterable[str] = (),
        ignore: bool = True,
        **options: Any,
    ) -> "Router":
        """A router over files, folders or patterns in any supported format.

        `exclude` leaves out what its globs match. `ignore=False` also reads what git ignores.
        `cache` keeps the index between runs: True for the user's cache folder, or a folder.
        """
        sources = Sources.of(paths, exclude, ignore)
        if cache is None or cache is False:
            from router.catalog.loading import load_catalog

            return cls(load_catalog(sources), strategy, **options)
        from router.store.opening import Opened

        opened = Opened(sources, cache)
        if faults := opened.lines("faults", _fault_lines):
            import warnings

            warnings.warn("\n".join(faults), stacklevel=2)
        return cls(opened.corpus(), strategy, **options)

    @classmethod
    def from_tools(cls, tools: object, strategy: str | None = None, **options: Any) -> "Router":
        """A router over tool definitions: a list, a request or replies, as data or SDK objects."""
        from router.catalog.loading import load_tools

        return cls(load_tools(tools), strategy, **options)

    def using(
        self, strategy: str | None = None, settings: GivenSettings = None, **changes: Any
    ) -> "Router":
        """A router with another strategy or other settings, sharing this one's indexes."""
        other = self._twin()
        if settings is None and strategy in (None, self.strategy):
            settings = self.settings
        other._choose(self.strategy if strategy is None else strategy, settings, changes)
        return other

    def edited(
        self, add: Iterable[Entry | Mapping[str, Any]] = (), remove: Iterable[str] = ()
    ) -> "Router":
        """A new router with entries added or removed. An added entry replaces its namesake.

        Only the added entries are analysed, and this router is left as it was.
        """
        old = self._corpus.contents
        by_slug = dict(old.by_slug)
        for slug in (
            remove if isinstance(remove, Iterable) and type(remove) is not str else [remove]
        ):
            if not isinstance(slug, str) or slug not in old.by_slug:
                raise self._not_found(slug, {})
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
        run = Run(self._corpus, self._costs, query)
        self._strategy.route(run)
        run.finish()
        return Result(self._strategy, run)

    def why_not(self, slug: str, problem: str = "", **options: Any) -> "Diagnosis":
        """Where an entry fell, and the smallest edit proven to change that.

        It takes the options of `route`, with `unwanted` and `queries`.
        """
        from router.diagnosis import diagnose

        if slug in self.catalog and slug not in self._corpus.contents.by_slug:
            raise ItemNotFoundError(
                f"{describe(slug)} was registered after this router was built, so it is not routed "
                "to; use router.edited(add=[entry])"
            )
        return diagnose(self, slug, problem, options)

    def hydrate(self, slug: str, *, scope: Mapping[str, Any] | None = None) -> Any:
        """A deep copy of an entry's payload. A scoped entry needs its `scope`, as in `route`."""
        asked = Query("", scope=scope).scope
        entry = self._corpus.contents.by_slug.get(slug) if isinstance(slug, str) else None
        if entry is None or hidden_fate(self._corpus, entry, asked):
            raise self._not_found(slug, asked)
        from copy import deepcopy

        return {} if entry.payload is None else deepcopy(entry.payload)

    def _not_found(self, slug: object, scope: Mapping[str, str]) -> ItemNotFoundError:
        """The error for a wrong slug. It suggests only entries that the scope may see."""
        entries = self._corpus.contents.by_slug.values()
        visible = [e for e in entries if not hidden_fate(self._corpus, e, scope)]
        # Entries that share a name have prefixed slugs, which the bare name should lead to.
        named = [repr(entry.slug) for entry in visible if entry.display_name == slug][:5]
        hint = f" Did you mean {' or '.join(named)}?" if named else ""
        hint = hint or did_you_mean(str(slug), (entry.slug for entry in visible))
        return ItemNotFoundError(f"no entry in scope has the slug {describe(slug)}.{hint}")

    def _twin(self) -> "Router":
        other = object.__new__(type(self))
        vars(other).update(vars(self))
        return other

    def _over(self, catalog: Contents) -> "Router":
        """This router over another catalog. Entries that both have are not analysed again."""
        other = self._twin()
        other._corpus = Corpus(catalog, self._corpus.embed, earlier=self._corpus)
        other._costs = TokenCosts(self._costs.count)
        other._choose(self.strategy, self.settings, {})
        return other


def _fault_lines(catalog: Catalog) -> list[str]:
    from router.catalog.loading import fault_lines

    return fault_lines(catalog.notices)


def route_catalog(
    catalog: Catalog | Mapping[str, Any],
    *,
    problem: str,
    domain: str | None = None,
    cluster: str | None = None,
    include_notes: bool = True,
    limit: int | None = None,
) -> dict[str, Any]:
    """The tiered result record for one problem, plain data in and out."""
    result = Router(catalog, "tiered").route(
        problem, domain=domain, cluster=cluster, include_notes=include_notes, limit=limit
    )
    return result.to_dict()


def route_annexes(
    problem: str, *, catalog: Catalog | Mapping[str, Any], **options: Any
) -> list[dict[str, Any]]:
    """Just the rows of `route_catalog`, which takes the same options."""
    rows: list[dict[str, Any]] = route_catalog(catalog, problem=problem, **options)["rows"]
    return rows
