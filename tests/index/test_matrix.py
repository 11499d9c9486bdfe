import math
import random

import pytest

from router.index.matrix import Matrix
from router.index.vectors import ZERO, rounded


@pytest.mark.parametrize(("dimensions", "size"), [(1, 3), (5, 1), (128, 70), (1536, 9)])
def test_cosines_are_within_rounding_of_plain_arithmetic(dimensions, size):
    chance = random.Random(dimensions)
    asked, *vectors = ([chance.gauss(0.3, 1) for _ in range(dimensions)] for _ in range(size + 1))
    vectors += [asked, [-number for number in asked]]
    block = b"".join(rounded(vector) + b"pad" for vector in vectors)
    found = Matrix(block, dimensions, dimensions + 3).cosines(asked)
    for vector, hundredths in zip(vectors, found, strict=True):
        exact = sum(map(float.__mul__, vector, asked)) / math.hypot(*vector) / math.hypot(*asked)
        assert (hundredths - ZERO) / 100 == pytest.approx(exact, abs=0.025)
