"""Asking the caller's own model for vectors."""

import math
from collections.abc import Callable, Sequence

from router.basics.errors import RouteError, describe

_MOST_CHARACTERS = 2_000


def embedded(
    embed: Callable[[list[str]], Sequence[Sequence[float]]], texts: list[str], dimensions: int = 0
) -> list[list[float]]:
    """A vector for each text, with as many `dimensions` as the entries' have, if that is known."""
    answer = embed([text[:_MOST_CHARACTERS] for text in texts])
    try:
        found = [list(map(float, vector)) for vector in answer]
    except (TypeError, ValueError):
        raise RouteError(
            f"embed must return a list of numbers for each text, not {describe(answer)}"
        ) from None
    if len(found) != len(texts):
        raise RouteError(f"embed returned {len(found)} vectors for {len(texts)} texts")
    if len(set(map(len, found))) != 1 or not found[0]:
        raise RouteError("embed must return vectors of one length, which is not 0")
    if not all(math.isfinite(math.hypot(*vector)) for vector in found):
        raise RouteError("embed returned a vector with a number that is not finite")
    if dimensions not in (0, len(found[0])):
        raise RouteError(
            f"embed gave {len(found[0])} numbers for the problem, but {dimensions} for each "
            "entry; use one model for both"
        )
    return found
