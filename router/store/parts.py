"""The index's parts on disk, a file each, so that a query reads only those that it uses."""

import json
import os
from contextlib import suppress

from router.index.edit import Edit
from router.store.blobs import BlobFile, Unusable, write_blobs


class PartFiles:
    """A part's file lists the digest of each entry that it was made of.

    So it needs no other file to be trusted, and one of an older catalog can be brought up to date.
    """

    # Set once the entries in use may not be those that the digests stand for.
    is_read_only = False

    def __init__(self, folder: str, code: str, digests: bytes, identity: str) -> None:
        """`digests` has that of each live entry, and `identity` is their own digest."""
        self._folder = folder
        self._code = code
        self._digests = digests
        self._identity = identity

    def read(self, name: str, may_edit: bool) -> tuple[list[bytes], Edit | None] | None:
        with suppress(Unusable, ValueError):
            file = BlobFile(self._path(name))
            label, identity, count = json.loads(file[0])
            is_current = identity == self._identity
            if label == [self._code, name] and (is_current or may_edit):
                edit = None if is_current else Edit(file[1].split(), self._digests.split())
                return [file[2 + number] for number in range(count)], edit
        return None

    def write(self, name: str, sections: list[bytes]) -> None:
        if not self.is_read_only:
            head = json.dumps([[self._code, name], self._identity, len(sections)])
            write_blobs(self._path(name), [head.encode(), self._digests, *sections])

    def _path(self, name: str) -> str:
        return os.path.join(self._folder, f"{name}.part")
