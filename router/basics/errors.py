"""Every error that the router raises on purpose."""

from collections.abc import Iterable


class RouterError(Exception):
    """Base of all the router's errors."""


class CatalogError(RouterError):
    """A catalog, fixture or other input file cannot be used."""


class ItemNotFoundError(RouterError):
    """No entry has the slug that was asked for."""


class GraphBuildError(RouterError):
    """A choice graph would break one of its rules."""


class RouteError(RouterError):
    """A problem, option or setting cannot be used."""


def near_names(name: str, known: Iterable[str], count: int = 3) -> list[str]:
    """The known names most like a mistyped one, best first."""
    from difflib import get_close_matches

    by_folded = {candidate.casefold(): candidate for candidate in sorted(known)}
    return [
        by_folded[match] for match in get_close_matches(name[:200].casefold(), by_folded, count)
    ]


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence to append to an error, or nothing when no name is near."""
    near = near_names(name, known)
    return f" Did you mean {' or '.join(map(repr, near))}?" if near else ""


def describe(value: object) -> str:
    """A short name for a bad value, safe to print however large the value is."""
    if isinstance(value, dict):
        return "an object"
    if isinstance(value, (list, tuple)):
        return "a list"
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    shown = repr(value[:60] if isinstance(value, str) else value)
    return shown if len(shown) <= 60 else shown[:57] + "..."
