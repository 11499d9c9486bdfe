"""Rounding for people, who add up the parts that they are shown."""

import math
from collections.abc import Iterable

_PLACES, _UNITS = 3, 1000


def rounded_parts(parts: Iterable[float], total: float | None = None) -> list[float]:
    """Each part to three places, so that they add up to `total` (their sum) at three places.

    This is the largest remainder method: the parts that rounding moved furthest give way.
    """
    exact = list(parts)
    if all(type(part) is int for part in exact):
        return exact
    units = [_units(part) for part in exact]
    missing = _units(math.fsum(exact) if total is None else total) - sum(units)
    step = 1 if missing > 0 else -1
    errors = [step * (unit - part * _UNITS) for part, unit in zip(exact, units, strict=True)]
    movable = [place for place, part in enumerate(exact) if part and type(part) is not int]
    for place in sorted(movable, key=errors.__getitem__)[: abs(missing)]:
        units[place] += step
    return [p if type(p) is int else unit / _UNITS for p, unit in zip(exact, units, strict=True)]


def _units(value: float) -> int:
    return round(round(value, _PLACES) * _UNITS)
