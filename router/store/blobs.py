"""A file of numbered byte strings, each read on its own and checked against its checksum."""

import os
import struct
import threading
import weakref
from collections.abc import Sequence
from contextlib import suppress
from zlib import crc32

# A blob's start, size and checksum. The checksum is seeded, so a row of zeros does not pass.
_ROW = struct.Struct("<QQI")
_FLAGS = os.O_RDONLY | getattr(os, "O_BINARY", 0) | getattr(os, "O_NONBLOCK", 0)


class Unusable(Exception):
    """A saved file is missing, damaged or another user's."""


class BlobFile:
    """It stays open, so it can still be read after another process has replaced the file."""

    def __init__(self, path: str) -> None:
        try:
            self._descriptor = os.open(path, _FLAGS)
        except OSError:
            raise Unusable from None
        self.close = weakref.finalize(self, os.close, self._descriptor)
        self._lock = threading.Lock()
        status = os.fstat(self._descriptor)
        self._size = status.st_size
        if hasattr(os, "geteuid") and status.st_uid != os.geteuid():
            raise Unusable

    def __getitem__(self, number: int) -> bytes:
        try:
            start, size, checksum = _ROW.unpack(self._read(number * _ROW.size, _ROW.size))
            data = self._read(start, size)
        except (OSError, struct.error):
            raise Unusable from None
        if crc32(data, number + 1) != checksum:
            raise Unusable
        return data

    def _read(self, start: int, size: int) -> bytes:
        if start + size > self._size or not self.close.alive:
            raise Unusable
        # A forked process shares the file's offset, but Windows has neither fork nor pread.
        if hasattr(os, "pread"):
            return os.pread(self._descriptor, size, start)
        with self._lock:
            os.lseek(self._descriptor, start, os.SEEK_SET)
            return os.read(self._descriptor, size)


def write_blobs(path: str, blobs: Sequence[bytes]) -> bool:
    """Replace a file in one step, for its owner alone to read. False if that cannot be done."""
    from tempfile import mkstemp

    partial, start = "", len(blobs) * _ROW.size
    try:
        descriptor, partial = mkstemp(".partial", dir=os.path.dirname(path))
        with open(descriptor, "wb") as file:
            for seed, blob in enumerate(blobs, 1):
                file.write(_ROW.pack(start, len(blob), crc32(blob, seed)))
                start += len(blob)
            file.writelines(blobs)
        os.replace(partial, path)
    except OSError:
        with suppress(OSError):
            os.remove(partial)
        return False
    return True
