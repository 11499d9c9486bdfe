"""A saved catalog, of which each entry is decoded when it is first wanted."""

import json
from array import array
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count
from typing import Any

from router.catalog import Catalog, Entry, Notice
from router.catalog.validation import parse_entry
from router.index.corpus import Contents
from router.store.blobs import BlobFile, Unusable
from router.store.stamps import Watch, code_stamp

# The blobs of a catalog's file. The records are entries as JSON: the catalog's in its order, then
# those that a file gave and joining changed or dropped.
HEAD, PATHS, STAMPS, DIGESTS, NOTICES, READINGS, FIRST_RECORD = range(7)


def to_json(data: object) -> bytes:
    return json.dumps(data, separators=(",", ":"), check_circular=False).encode()


class CatalogFile(BlobFile):
    """What `Survey.save` wrote, if it is for this key and this code."""

    def __init__(self, path: str, key: str) -> None:
        super().__init__(path)
        self.head: dict[str, Any] = json.loads(self[HEAD])
        is_ours = isinstance(self.head, dict) and self.head.get("key") == key
        if not is_ours or self.head["code"] != code_stamp(self.head["code_files"]):
            raise Unusable
        self.watch = Watch(self[PATHS].split(b"\0"), array("q", self[STAMPS]), self.head["sought"])
        self.digests = self[DIGESTS]


class SavedContents(Contents):
    """`reload` reads the sources again, should a blob turn out to be damaged."""

    def __init__(self, file: CatalogFile, reload: Callable[[], Catalog]) -> None:
        head = file.head
        self.live_slugs, self.superseded = head["live"], frozenset(head["superseded"])
        by_slug = _BySlug(file, reload)
        super().__init__(by_slug, head["strategy"], head["synonyms"], _Notices(file, reload))

    def live_entries(self) -> Sequence[Entry]:
        return _Entries(self.by_slug, self.live_slugs)


class _BySlug(Mapping[str, Entry]):
    def __init__(self, file: CatalogFile, reload: Callable[[], Catalog]) -> None:
        self._file = file
        self._reload = reload
        self._numbers: dict[str, int] = dict(zip(file.head["slugs"], count(FIRST_RECORD)))
        self._decoded: dict[str, Entry] = {}

    def __getitem__(self, slug: str) -> Entry:
        if slug not in self._decoded:
            try:
                entry = parse_entry(json.loads(self._file[self._numbers[slug]]))
            except Unusable:
                entry = self._reload().get(slug)
            # An edit knows an entry by its identity, so racing threads must agree on one.
            self._decoded.setdefault(slug, entry)
        return self._decoded[slug]

    def __contains__(self, slug: object) -> bool:
        return slug in self._numbers

    def __iter__(self) -> Iterator[str]:
        return iter(self._numbers)

    def __len__(self) -> int:
        return len(self._numbers)

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (list(self.items()),)


class _Entries(Sequence[Entry]):
    def __init__(self, by_slug: Mapping[str, Entry], slugs: Sequence[str]) -> None:
        self._entry = by_slug.__getitem__
        self._slugs = slugs

    def __getitem__(self, position: Any) -> Any:
        if isinstance(position, slice):
            return tuple(map(self._entry, self._slugs[position]))
        return self._entry(self._slugs[position])

    def __len__(self) -> int:
        return len(self._slugs)


class _Notices:
    def __init__(self, file: CatalogFile, reload: Callable[[], Catalog]) -> None:
        self._file = file
        self._reload = reload

    def __iter__(self) -> Iterator[Notice]:
        try:
            return map(Notice._make, json.loads(self._file[NOTICES]))
        except Unusable:
            return iter(self._reload().notices)
