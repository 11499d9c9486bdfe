"""What to load."""

from collections.abc import Iterable
from typing import NamedTuple

from router.catalog.files import PathLike


class Sources(NamedTuple):
    """Files, folders and patterns. With the working and home folders, they decide the catalog."""

    paths: tuple[PathLike, ...]
    exclude: tuple[str, ...] = ()
    # Whether a walk leaves out what git ignores, worktrees and trash.
    ignore: bool = True


def as_sources(given: Sources | Iterable[PathLike]) -> Sources:
    return given if isinstance(given, Sources) else Sources(tuple(given))
