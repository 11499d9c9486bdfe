"""Stores for values that can always be worked out again, within one budget of memory."""

from collections.abc import Callable
from sys import getsizeof
from typing import Any, TypeVar
from weakref import ref

Key = TypeVar("Key")
Value = TypeVar("Value")

_BYTES_A_SLOT = 80


class CacheBudget:
    """The bytes that some caches may hold together, keys included.

    A hit is a plain dictionary read, so use is tracked by generations: at half of `capacity` all
    values are set aside, and those not read again by the next time are dropped.
    """

    def __init__(self, capacity: int) -> None:
        self._room = self._generation = capacity // 2
        self._caches: dict[int, ref[BoundedCache[Any, Any]]] = {}

    def join(self, cache: "BoundedCache[Any, Any]") -> None:
        caches, number = self._caches, id(cache)
        caches[number] = ref(cache, lambda _: caches.pop(number, None))

    def charge(self, size: int) -> None:
        if self._room <= 0:
            self._room = self._generation
            for reference in self._caches.copy().values():
                if (cache := reference()) is not None:
                    cache.set_aside()
        self._room -= size


class BoundedCache(dict[Key, Value]):
    """`cache[key]` builds a missing value. Threads may race to, which only repeats work.

    `weigh` gives a value's bytes.
    """

    def __init__(
        self, build: Callable[[Key], Value], budget: CacheBudget, weigh: Callable[[Value], int]
    ) -> None:
        self._build = build
        self._budget = budget
        self._weigh = weigh
        self._aside: dict[Key, Value] = {}
        budget.join(self)

    def __missing__(self, key: Key) -> Value:
        value = self._aside.pop(key, None)
        if value is None:
            value = self._build(key)
        self._budget.charge(_BYTES_A_SLOT + _size(key) + self._weigh(value))
        self[key] = value
        return value

    def set_aside(self) -> None:
        self._aside = self.copy()
        self.clear()


def _size(key: object) -> int:
    return getsizeof(key) + (sum(map(_size, key)) if type(key) is tuple else 0)
