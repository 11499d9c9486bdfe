"""The list of strategies. It stands below the catalog, since a catalog may name one."""

from typing import NamedTuple


class Registration(NamedTuple):
    """Where a strategy's class is, and the packaged sample that shows it best."""

    module: str
    class_name: str
    sample: str


STRATEGIES = {
    "tiered": Registration("router.strategies.tiered", "Tiered", "techniques"),
    "weighted": Registration("router.strategies.weighted", "Weighted", "techniques"),
    "scoped": Registration("router.strategies.scoped", "Scoped", "runbooks"),
    "rules": Registration("router.strategies.rules", "Rules", "rules"),
    "tree": Registration("router.strategies.tree", "Tree", "tools"),
    "depth": Registration("router.strategies.depth", "Depth", "incidents"),
}
