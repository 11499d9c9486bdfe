"""The six strategies. Each is imported only when chosen, to keep start-up short."""

from typing import Any

from router.basics.errors import RouteError, describe
from router.catalog.catalog import STRATEGY_NAMES
from router.strategies.base import Strategy


def strategy_class(name: str) -> type[Strategy[Any]]:
    """The class of the strategy with this name."""
    if name not in STRATEGY_NAMES:
        raise RouteError(
            f"unknown strategy {describe(name)}; use one of {', '.join(STRATEGY_NAMES)}"
        )
    # Importing `importlib` would add half a millisecond to every call of the hook.
    package = __import__(f"{__name__}.{name}", fromlist=[name.title()])
    found: type[Strategy[Any]] = getattr(package, name.title())
    return found
