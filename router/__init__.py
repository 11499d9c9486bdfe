"""Say which skills, rules, tools and runbooks are relevant to a problem, and exactly why."""

from router.catalog import Catalog
from router.catalog.entry import sort_notes_by_relevance
from router.errors import CatalogError, GraphBuildError, ItemNotFoundError, RouteError, RouterError
from router.fixtures import evaluate_fixture_dir
from router.limits import STRICT_CONFIDENCE
from router.router import Router, route_annexes, route_catalog
from router.text.normalise import ROUTE_MATCH_STOPWORDS

__version__ = "0.1.0"
__all__ = [
    "ROUTE_MATCH_STOPWORDS",
    "STRICT_CONFIDENCE",
    "Catalog",
    "CatalogError",
    "GraphBuildError",
    "ItemNotFoundError",
    "RouteError",
    "Router",
    "RouterError",
    "evaluate_fixture_dir",
    "route_annexes",
    "route_catalog",
    "sort_notes_by_relevance",
]
