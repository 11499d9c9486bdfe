"""Say which skills, rules, tools and runbooks are relevant to a problem, and exactly why."""

from time import time_ns

TYPE_CHECKING = False
if TYPE_CHECKING:
    from router.api.fixtures import evaluate_fixture_dir
    from router.api.result import Result
    from router.api.router import Router, route_annexes, route_catalog
    from router.basics.errors import (
        CatalogError,
        GraphBuildError,
        ItemNotFoundError,
        RouteError,
        RouterError,
    )
    from router.basics.limits import STRICT_CONFIDENCE
    from router.catalog import Catalog, Entry
    from router.catalog.parts import sort_notes_by_relevance
    from router.model.explanation import Explanation
    from router.model.row import Row
    from router.text.normalise import ROUTE_MATCH_STOPWORDS

__version__ = "0.3.0"
__all__ = [
    "ROUTE_MATCH_STOPWORDS",
    "STRICT_CONFIDENCE",
    "Catalog",
    "CatalogError",
    "Entry",
    "Explanation",
    "GraphBuildError",
    "ItemNotFoundError",
    "Result",
    "RouteError",
    "Router",
    "RouterError",
    "Row",
    "evaluate_fixture_dir",
    "route_annexes",
    "route_catalog",
    "sort_notes_by_relevance",
]

# A saved index is of no use to a process whose code has been replaced since then.
_IMPORTED_AT = time_ns()
# Each name is imported when first used, so that a command loads only what it runs.
_HOMES = {
    "catalog": "Catalog Entry",
    "catalog.parts": "sort_notes_by_relevance",
    "basics.errors": "CatalogError GraphBuildError ItemNotFoundError RouteError RouterError",
    "model.explanation": "Explanation",
    "api.fixtures": "evaluate_fixture_dir",
    "basics.limits": "STRICT_CONFIDENCE",
    "api.result": "Result",
    "api.router": "Router route_annexes route_catalog",
    "model.row": "Row",
    "text.normalise": "ROUTE_MATCH_STOPWORDS",
}

if not TYPE_CHECKING:

    def __getattr__(name):
        from importlib import import_module

        for module, names in _HOMES.items():
            if name in names.split():
                globals()[name] = getattr(import_module(f"{__name__}.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return sorted({*globals(), *__all__})
