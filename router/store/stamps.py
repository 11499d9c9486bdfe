"""Telling whether files have changed, without reading them."""

import os
import sys
import time
from array import array
from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple
from zlib import crc32

import router

ABSENT = 0
# Matches no stamp: `hash` never gives it.
UNSETTLED = -1
_SECOND = 10**9
# A second write within one tick of the file system's clock would leave the times as they are.
_FINE_TICK, _COARSE_TICK = _SECOND // 50, 2 * _SECOND
# The change time catches an edit that kept the size and put the old date back.
_CHANGING = attrgetter("st_ino", "st_size", "st_mtime_ns", "st_ctime_ns")


class Watch(NamedTuple):
    """The paths whose state decided a catalog, each with its stamp and then its listing's.

    `sought` has the names of the files that were looked for. If it is given, other files that no
    reader takes may come and go, and only the notices that they were passed over fall behind.
    """

    paths: list[bytes]
    stamps: "array[int]"
    sought: list[str] | None

    @classmethod
    def of(
        cls, consulted: Iterable[str], read: dict[str, int], since: int, is_lenient: bool
    ) -> "Watch":
        """`read` has the stamps that files had just before they were read."""
        stamps = {path: settled_stamp(path, since) for path in consulted if path not in read} | read
        absent = {path for path, stamp in stamps.items() if stamp == ABSENT}
        sought = sorted(set(map(os.path.basename, absent))) if is_lenient else None
        watch = cls([], array("q"), sought)
        for path, stamp in stamps.items():
            if path not in absent or not _would_change_a_folder(path, stamps):
                listing = UNSETTLED if path in read else _listing_stamp(path, sought)
                # The folder must not have changed between the walk and this listing.
                is_sound = listing != UNSETTLED and settled_stamp(path, since) == stamp != UNSETTLED
                watch.paths.append(os.fsencode(path))
                watch.stamps.extend((stamp, listing if is_sound else UNSETTLED))
        return watch

    def holds(self) -> bool:
        """Whether all is as it was. A folder that was touched, as by any editor, is listed."""
        for path, then, listed in zip(
            self.paths, self.stamps[::2], self.stamps[1::2], strict=False
        ):
            try:
                now = hash(_CHANGING(os.stat(path)))
            except (OSError, ValueError):
                now = ABSENT
            if now != then and (
                listed == UNSETTLED or listed != _listing_stamp(os.fsdecode(path), self.sought)
            ):
                return False
        return True


def _listing_stamp(folder: str, sought: list[str] | None) -> int:
    try:
        with os.scandir(folder) as children:
            kinds = {c.name: (c.is_symlink(), c.is_dir(), c.is_file()) for c in children}
        inode = os.stat(folder).st_ino
    except (OSError, ValueError):
        return UNSETTLED
    if sought is not None:
        from router.catalog.readers import unread_names

        plain = (name for name, kind in kinds.items() if kind == (False, False, True))
        for name in unread_names(folder, plain).difference(sought):
            del kinds[name]
    return crc32(ascii([inode, sorted(kinds.items())]).encode())


def _would_change_a_folder(absent: str, stamps: dict[str, int]) -> bool:
    """Whether the path could appear only by adding a name to a folder that is watched."""
    while not os.path.lexists(absent) and (parent := os.path.dirname(absent)) != absent:
        if stamps.get(parent, ABSENT) != ABSENT:
            return os.path.isdir(parent)
        absent = parent
    return False


def settled_stamp(path: str, since: int) -> int:
    """The stamp of something read after `since` (in ns), unless it may have changed unseen."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return ABSENT
    for moment in (status.st_mtime_ns, status.st_ctime_ns):
        tick = _FINE_TICK if moment % (_SECOND // 100) else _COARSE_TICK
        if since - tick <= moment <= time.time_ns() + tick:
            return UNSETTLED
    return hash(_CHANGING(status))


def code_files() -> list[str]:
    """This package's files, from its folder. What they do decides what an index holds."""
    root = router.__path__[0]
    return sorted(
        os.path.join(folder, name)[len(root) :]
        for folder, _, names in os.walk(root)
        if not folder.endswith("__pycache__") and "samples" not in folder[len(root) :]
        for name in names
    )


def code_stamp(files: Iterable[str]) -> str | None:
    """The release, Python and files that are running; None if they were changed since starting."""
    root = router.__path__[0]
    try:
        statuses = [os.stat(root + name) for name in files]
    except OSError:
        return None
    now = time.time_ns()
    if not statuses or any(router._IMPORTED_AT < s.st_ctime_ns <= now for s in statuses):
        return None
    code = hash(tuple(map(_CHANGING, statuses)))
    return f"{router.__version__} {sys.version} {sys.byteorder} {code}"
