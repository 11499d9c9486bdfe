import random
from collections import Counter

import pytest

from router.index.cache import BoundedCache, CacheBudget
from router.index.lanes import Totals, column
from router.index.mask import Mask


@pytest.mark.parametrize("seed", range(40))
def test_totals_rank_as_plain_sums_do(seed):
    chance = random.Random(seed)
    size, top = chance.choice([1, 30, 400]), chance.choice([3, 300, 30_000, 200_000])
    allowed = set(chance.sample(range(size), chance.choice([size, size // 2])))
    parts = [
        {p: chance.randint(1, top) for p in chance.sample(range(size), chance.choice([1, size]))}
        for _ in range(chance.randint(0, 9))
    ]
    totals = Totals([column(part, size) for part in parts], Mask.of(allowed, size))
    sums, floor = sum(map(Counter, parts), Counter()), chance.choice([1, 256, 257, top])
    expected = sorted((-n, p) for p, n in sums.items() if p in allowed and n >= floor)
    assert [(-totals.points[p], p) for p in totals.ranked(floor)] == expected
    assert totals.count() == len(allowed & sums.keys())


def test_a_cache_stays_within_its_capacity():
    cache = BoundedCache(lambda key: key * 2, CacheBudget(10_000), lambda _: 900)
    assert [cache[number] for number in range(100)] == list(range(0, 200, 2))
    assert len(cache) <= 10


def test_a_cache_keeps_what_is_read_often_and_forgets_the_rest():
    built = Counter()
    cache = BoundedCache(lambda key: built.update([key]) or key, CacheBudget(10_000), lambda _: 900)
    for number in range(100):
        assert (cache["often"], cache[number]) == ("often", number)
    assert cache[0] == 0
    assert (built["often"], built[0]) == (1, 2)
