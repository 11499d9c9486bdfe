"""The one class to learn."""

import warnings
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from router.api.core import BaseRouter
from router.basics.errors import ItemNotFoundError, describe
from router.catalog import Catalog
from router.catalog.files import PathLike
from router.catalog.sources import Sources

if TYPE_CHECKING:
    from router.diagnosis import Diagnosis


class Router(BaseRouter):
    """A catalog, a strategy and its settings. Routing changes nothing, so threads can share one.

    Settings come as the strategy's dataclass, a dictionary or keywords:
    `Router(catalog, "rules", top_k=3)`.
    """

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
            warnings.warn("\n".join(faults), stacklevel=2)
        return cls(opened.corpus(), strategy, **options)

    @classmethod
    def from_tools(cls, tools: object, strategy: str | None = None, **options: Any) -> "Router":
        """A router over tool definitions: a list, a request or replies, as data or SDK objects."""
        from router.catalog.loading import load_tools

        return cls(load_tools(tools), strategy, **options)

    def why_not(self, slug: str, problem: str = "", **options: Any) -> "Diagnosis":
        """Where an entry fell, and the smallest edit proven to change that.

        It takes the options of `route`, with `unwanted`, `queries`, `wording` and `replace`.
        """
        from router.diagnosis import diagnose

        if slug in self.catalog and slug not in self._corpus.contents.by_slug:
            raise ItemNotFoundError(
                f"{describe(slug)} was registered after this router was built, so it is not routed "
                "to; use router.edited(add=[entry])"
            )
        return diagnose(self, slug, problem, options)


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
