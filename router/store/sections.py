"""A file of checksummed sections, then a tail that is read a piece at a time."""

import os
from _thread import allocate_lock, get_ident
from array import array
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from zlib import crc32

_MOST_SECTIONS = 15
_HEAD_BYTES = 8 * (_MOST_SECTIONS + 2)
_BINARY = getattr(os, "O_BINARY", 0)


class Unusable(Exception):
    """A saved file is missing, damaged or another user's."""


class SectionFile:
    """It stays open, so the tail can still be read after another process has replaced the file."""

    _descriptor = -1

    def __init__(self, path: str) -> None:
        self._lock = allocate_lock()
        try:
            self._descriptor = os.open(path, os.O_RDONLY | _BINARY | getattr(os, "O_NONBLOCK", 0))
            status = os.fstat(self._descriptor)
        except OSError:
            raise Unusable from None
        self._size = status.st_size
        if hasattr(os, "geteuid") and status.st_uid != os.geteuid():
            raise Unusable
        self._tail = 0
        head = self.read(0, _HEAD_BYTES)
        expected, count, *sizes = array("Q", head)
        checksum, start = crc32(head[8:]), _HEAD_BYTES
        self.sections = []
        for size in sizes[:count]:
            self.sections.append(self.read(start, size))
            checksum, start = crc32(self.sections[-1], checksum), start + size
        if checksum != expected:
            raise Unusable
        self._tail = start

    def read(self, start: int, size: int) -> bytes:
        """Part of the tail, which the caller must check."""
        if self._tail + start + size > self._size:
            raise Unusable
        try:
            if hasattr(os, "pread"):
                # A forked process shares the file's offset.
                data = os.pread(self._descriptor, size, self._tail + start)
            else:
                with self._lock:
                    os.lseek(self._descriptor, self._tail + start, os.SEEK_SET)
                    data = os.read(self._descriptor, size)
        except OSError:
            raise Unusable from None
        if len(data) != size:
            raise Unusable
        return data

    def __del__(self, close: Callable[[int], None] = os.close) -> None:
        if self._descriptor >= 0:
            close(self._descriptor)


def write_sections(path: str, sections: Sequence[bytes], tail: Iterable[bytes] = ()) -> bool:
    """Replace a file in one step, for its owner alone to read. False if that cannot be done."""
    sizes = [*map(len, sections), *[0] * (_MOST_SECTIONS - len(sections))]
    head = array("Q", [len(sections), *sizes]).tobytes()
    checksum = crc32(head)
    for section in sections:
        checksum = crc32(section, checksum)
    partial = f"{path}.{os.getpid()}-{get_ident()}.partial"
    try:
        with open(
            os.open(partial, os.O_WRONLY | os.O_CREAT | os.O_EXCL | _BINARY, 0o600), "wb"
        ) as file:
            file.writelines([array("Q", [checksum]).tobytes(), head, *sections])
            file.writelines(tail)
        os.replace(partial, path)
    except OSError:
        with suppress(OSError):
            os.remove(partial)
        return False
    return True
