"""What to load."""

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from router.basics.errors import CatalogError, describe
from router.catalog.files import PathLike

if TYPE_CHECKING:
    from router.catalog.hosts.workplace import Workplace


class Sources(NamedTuple):
    """Files, folders and patterns. With the working and home folders, they decide the catalog."""

    paths: tuple[PathLike, ...]
    exclude: tuple[str, ...] = ()
    # Whether a walk leaves out what git ignores, worktrees and trash.
    ignore: bool = True
    # The hosts whose installed entries and settings count.
    workplace: "Workplace | None" = None
    # Whether a source that is not there costs only itself.
    is_lenient: bool = False

    @property
    def is_empty(self) -> bool:
        return not (self.paths or (self.workplace and self.workplace.discovers))

    @classmethod
    def of(cls, paths: Iterable[Any], exclude: Any = (), ignore: object = True) -> "Sources":
        """From a caller's arguments, where a list may stand for its items, and one for a list."""
        listed = [one for p in paths for one in (p if isinstance(p, (list, tuple)) else [p])]
        is_many = isinstance(exclude, Iterable) and not isinstance(exclude, str)
        globs = list(exclude) if is_many else [] if exclude is None else [exclude]
        texts = [os.fspath(glob) if isinstance(glob, os.PathLike) else glob for glob in globs]
        if not all(isinstance(text, str) for text in texts):
            raise CatalogError('exclude must be a glob or a list of globs, such as ["drafts/**"]')
        if not isinstance(ignore, bool):
            raise CatalogError(f"ignore must be True or False, not {describe(ignore)}")
        return cls(tuple(listed), tuple(texts), ignore)


def as_sources(given: Sources | Iterable[PathLike]) -> Sources:
    return given if isinstance(given, Sources) else Sources(tuple(given))
