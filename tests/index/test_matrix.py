import random

import pytest

from router.index.matrix import Matrix, dot_at
from router.index.vectors import ZERO


@pytest.mark.parametrize("bits", [4, 8])
@pytest.mark.parametrize("size", [1, 2, 3, 5, 8, 67])
def test_it_gives_plain_dot_products(size, bits):
    chance = random.Random(size)
    dimensions, largest = {4: (128, 7), 8: (5, 60)}[bits]

    def drawn(most):
        return [chance.randint(-most - 1, most) for _ in range(dimensions)]

    def as_bytes(vector):
        return bytes(number + ZERO for number in vector)

    vectors = [drawn(largest) for _ in range(size)]
    matrix = Matrix([*map(as_bytes, vectors)], bits)
    for asked in (drawn(0), drawn(2), drawn(largest), [0] * dimensions, vectors[0]):
        plain = [sum(a * b for a, b in zip(asked, vector, strict=True)) - 9 for vector in vectors]
        dots = matrix.dots(as_bytes(asked), floor=9)
        assert [dot_at(dots, position) for position in range(size)] == plain
        assert matrix.least(dots) == min(plain)
        points = matrix.points(dots, 5, max(plain) + 5, gain=3, shift=2)
        assert [*map(points.at, range(size))] == [(n >= 0) * ((n + 5) * 3 // 4) for n in plain]
