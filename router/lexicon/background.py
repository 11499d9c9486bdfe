"""What ordinary prompts to a coding agent are like: their common terms, and where they point."""

import math
import struct
from collections.abc import Sequence
from operator import mul

from router.index.vectors import LENGTH, dot
from router.lexicon.table import DIMENSIONS, SPACE, sections

# Shares, means and covariances are kept as whole numbers of this many to the unit.
UNIT = 1_000_000


class Background:
    """`background.bin`: terms, the share of prompts with each, and their vectors' statistics."""

    def __init__(self, data: bytes) -> None:
        terms, *numbers = sections(data)
        shares, self._mean, covariance = (struct.unpack(f"<{len(n) // 4}i", n) for n in numbers)
        self._shares: dict[str, int] = dict(zip(bytes(terms).decode().split(), shares, strict=True))
        self._covariance = covariance
        self._rows: list[int] = []

    def share(self, term: str) -> float:
        """Of the prompts that have a term."""
        return self._shares.get(term, 0) / UNIT

    def usual_cosine(self, vector: Sequence[int]) -> tuple[float, float]:
        """The mean and the standard deviation of prompts' cosines with a vector of `LENGTH`."""
        if not self._rows:
            starts = range(0, len(self._covariance), DIMENSIONS)
            self._rows = [SPACE.packed(self._covariance[n : n + DIMENSIONS]) for n in starts]
        variance = dot(vector, SPACE.numbers(sum(map(mul, vector, self._rows)))) / UNIT
        return dot(vector, self._mean) / UNIT / LENGTH, math.sqrt(max(variance, 0)) / LENGTH
