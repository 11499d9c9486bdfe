"""The tree strategy's parts, for building, saving and trying out choice graphs."""

from collections.abc import Mapping
from typing import Any

from router.api.router import Router
from router.catalog import Catalog
from router.strategies.tree.builder import TreeBuilder
from router.strategies.tree.generate import generate_sample_catalog
from router.strategies.tree.graph import ChoiceGraph
from router.strategies.tree.strategy import TreeSettings

__all__ = ["ChoiceGraph", "TreeBuilder", "TreeSettings", "generate_sample_catalog", "hydrate"]


def hydrate(
    catalog: Catalog | Mapping[str, Any], slug: str, *, scope: Mapping[str, Any] | None = None
) -> Any:
    """A deep copy of one entry's payload. With a router at hand, `Router.hydrate` is quicker."""
    return Router(catalog, "tree").hydrate(slug, scope=scope)
