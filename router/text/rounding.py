"""Dividing whole points with none lost to rounding."""

from collections.abc import Iterable


def apportion(total: int, shares: Iterable[tuple[str, float]]) -> dict[str, int]:
    """Whole numbers by name that add up to a total, in proportion to the shares above zero."""
    units: dict[str, int] = {}
    for name, share in shares:
        if (unit := round(share * 10_000)) > 0:
            units[name] = units.get(name, 0) + unit
    all_units = sum(units.values())
    whole = {name: int(total * unit / all_units) for name, unit in units.items()}
    if units:
        whole[max(units, key=units.__getitem__)] += total - sum(whole.values())
    return {name: number for name, number in whole.items() if number}
