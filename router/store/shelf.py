"""The index's parts on disk, a file each, so that a query reads only those that it uses."""

import os

from router.index.edit import Edit
from router.store.folder import has_room
from router.store.sections import SectionFile, Unusable, write_sections

DIGEST_BYTES = 12


def digest(data: bytes) -> bytes:
    from hashlib import blake2b

    return blake2b(data, digest_size=DIGEST_BYTES).digest()


class FolderShelf:
    """A part's file lists the digest of each entry that it was made of.

    So it needs no other file to be trusted, and one of an older catalog can be brought up to date.
    """

    # Set once the entries in use may not be those that the digests stand for.
    is_read_only = False

    def __init__(self, folder: str, code: str, digests: bytes, identity: bytes) -> None:
        """`digests` has that of each live entry, and `identity` is their own digest."""
        self._folder = folder
        self._code = code.encode()
        self._digests = digests
        self._identity = identity
        self._edits: dict[bytes, Edit] = {}

    def read(self, name: str, may_edit: bool) -> tuple[list[bytes], Edit | None] | None:
        try:
            file = SectionFile(os.path.join(self._folder, f"{name}.part"))
            label, identity, size, *sections = file.sections
            if label != self._code + name.encode():
                return None
            if identity == self._identity:
                return sections, None
            if may_edit and identity not in self._edits:
                before = file.read(0, int(size))
                if digest(before) == identity:
                    self._edits[identity] = Edit(_split(before), _split(self._digests))
        except (Unusable, ValueError):
            return None
        edit = self._edits.get(identity) if may_edit else None
        # With most entries new, building is quicker.
        return (sections, edit) if edit and 2 * len(edit.fresh) <= edit.size else None

    def write(self, name: str, sections: list[bytes]) -> None:
        head = [self._code + name.encode(), self._identity, b"%d" % len(self._digests)]
        size = sum(map(len, [*sections, self._digests]))
        if not self.is_read_only and has_room(self._folder, f"{name}.part", size):
            path = os.path.join(self._folder, f"{name}.part")
            write_sections(path, [*head, *sections], [self._digests])


def _split(digests: bytes) -> list[bytes]:
    return [digests[at : at + DIGEST_BYTES] for at in range(0, len(digests), DIGEST_BYTES)]
