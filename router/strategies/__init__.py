"""One folder for each strategy in `basics/registry.py`. Each is imported only when chosen."""

from importlib import import_module
from typing import Any

from router.basics.errors import RouteError, describe
from router.basics.registry import STRATEGIES
from router.strategies.base import Strategy


def strategy_class(name: str) -> type[Strategy[Any]]:
    """The class of the strategy with this name."""
    if not isinstance(name, str) or name not in STRATEGIES:
        raise RouteError(f"unknown strategy {describe(name)}; use one of {', '.join(STRATEGIES)}")
    module, class_name, _ = STRATEGIES[name]
    found: type[Strategy[Any]] = getattr(import_module(module), class_name)
    return found
