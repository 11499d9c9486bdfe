"""A saved catalog, of which each entry is decoded when it is first wanted."""

import json
from array import array
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import count
from typing import Any
from zlib import crc32

from router.catalog import Catalog, Entry, Notice
from router.catalog.validation import parse_entry
from router.index.corpus import Contents
from router.store.sections import SectionFile, Unusable
from router.store.stamps import are_unchanged, code_stamp


def to_json(data: object) -> bytes:
    return json.dumps(data, separators=(",", ":"), check_circular=False).encode()


class CatalogFile:
    """Its tail is records, each an entry as JSON: the live entries in order, then all others.

    `Survey.save` writes it. The readings of single files refer to the same records.
    """

    def __init__(self, path: str, key: str) -> None:
        self._file = SectionFile(path)
        try:
            head, paths, stamps, ends, checksums, *rest = self._file.sections
            self.digests, self.slugs, self.order, self.notices, self._readings = rest
            self.head: dict[str, Any] = json.loads(head)
            if self.head["key"] != key or self.head["code"] != code_stamp(self.head["code_files"]):
                raise Unusable
        except (ValueError, KeyError, TypeError):
            raise Unusable from None
        self._paths, self._stamps = paths, stamps
        self._ends, self._checksums = array("Q", ends), array("I", checksums)

    def is_fresh(self) -> bool:
        """Whether every path that loading looked at is as it was."""
        return are_unchanged(self._paths.split(b"\0"), array("q", self._stamps))

    def record(self, number: int) -> bytes:
        start = self._ends[number]
        return self._checked(start, self._ends[number + 1] - start, self._checksums[number])

    def readings(self) -> dict[str, list[Any]]:
        """What each file gave, which follows the records."""
        try:
            return dict(json.loads(self._checked(self._ends[-1], *array("Q", self._readings))))
        except Unusable:
            return {}

    def _checked(self, start: int, size: int, checksum: int) -> bytes:
        data = self._file.read(start, size)
        if crc32(data) != checksum:
            raise Unusable
        return data


class SavedContents(Contents):
    """`reload` reads the sources again, should a record turn out to be damaged."""

    def __init__(self, file: CatalogFile, reload: Callable[[], Catalog]) -> None:
        slugs = json.loads(file.slugs)
        self.live_slugs = slugs[: file.head["live"]]
        self.superseded = frozenset(file.head["superseded"])
        self._live = _Entries(file, slugs, len(self.live_slugs), reload)
        by_slug = _BySlug(self._live, slugs, file.order)
        super().__init__(by_slug, file.head["strategy"], file.head["synonyms"], _Notices(file))

    def live_entries(self) -> Sequence[Entry]:
        return self._live


class _Entries(Sequence[Entry]):
    def __init__(
        self, file: CatalogFile, slugs: list[str], live: int, reload: Callable[[], Catalog]
    ) -> None:
        self._file = file
        self._slugs = slugs
        self._numbers = range(live)
        self._reload = reload
        self._decoded: dict[int, Entry] = {}

    def numbered(self, number: int) -> Entry:
        if number not in self._decoded:
            try:
                entry = parse_entry(json.loads(self._file.record(number)))
            except Unusable:
                entry = self._reloaded.get(self._slugs[number])
            # An edit knows an entry by its identity, so racing threads must agree on one.
            self._decoded.setdefault(number, entry)
        return self._decoded[number]

    @cached_property
    def _reloaded(self) -> Catalog:
        return self._reload()

    def __getitem__(self, position: Any) -> Any:
        if isinstance(position, slice):
            return tuple(map(self.numbered, self._numbers[position]))
        return self.numbered(self._numbers[position])

    def __iter__(self) -> Iterator[Entry]:
        return map(self.numbered, self._numbers)

    def __len__(self) -> int:
        return len(self._numbers)


class _BySlug(Mapping[str, Entry]):
    def __init__(self, entries: _Entries, slugs: list[str], order: bytes) -> None:
        self._entries = entries
        self._slugs = slugs
        self._order = order

    @cached_property
    def _number_of(self) -> dict[str, int]:
        return dict(zip(self._slugs, count()))

    def __getitem__(self, slug: str) -> Entry:
        return self._entries.numbered(self._number_of[slug])

    def __contains__(self, slug: object) -> bool:
        return slug in self._number_of

    def __iter__(self) -> Iterator[str]:
        return map(self._slugs.__getitem__, array("I", self._order))

    def __len__(self) -> int:
        return len(self._slugs)

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (list(self.items()),)


class _Notices:
    def __init__(self, file: CatalogFile) -> None:
        self._data = file.notices

    def __iter__(self) -> Iterator[Notice]:
        return map(Notice._make, json.loads(self._data))
