"""A router for a server that runs all day: opened once, and again only when a source changes."""

from collections.abc import Callable, Sequence
from typing import Protocol

from router.api.router import Router

_MOST_PATHS = 50


class _Opened(Protocol):
    @property
    def router(self) -> Router: ...

    def is_fresh(self) -> bool: ...

    def close(self) -> None: ...


class KeptRouter:
    """`open_for` takes the files being worked on, whose packages may have skills of their own."""

    def __init__(self, open_for: Callable[[Sequence[str]], _Opened]) -> None:
        self._open_for = open_for
        self._opened: _Opened | None = None
        self._paths: list[str] = []

    def __call__(self, paths: Sequence[str] = ()) -> Router:
        # Earlier paths still count, so that what one call found, the next can read.
        new = [path for path in paths if path not in self._paths]
        self._paths = [*self._paths[-_MOST_PATHS:], *new] if new else self._paths
        if self._opened and (new or not self._opened.is_fresh()):
            self._opened.close()
            self._opened = None
        self._opened = self._opened or self._open_for(self._paths)
        return self._opened.router
