"""Reading sources with the help of an older saved catalog, and saving the new one."""

import json
import os
import time
from array import array
from itertools import accumulate
from typing import Any
from zlib import crc32

from router.catalog import Entry, Notice
from router.catalog.loading import Progress, survey, usable
from router.catalog.readers import read, reason_to_pass_over
from router.catalog.readers.reading import Reading
from router.catalog.sources import Sources
from router.catalog.validation import parse_entry
from router.index.corpus import Contents
from router.store.folder import has_room, prepare
from router.store.saved import CatalogFile, to_json
from router.store.sections import Unusable, write_sections
from router.store.shelf import FolderShelf, digest
from router.store.stamps import ABSENT, UNSETTLED, code_files, code_stamp, settled_stamp

_HELD_APART = ("file", "entries", "notices")


class Survey:
    """One reading of the sources. A file that has not changed is not parsed again."""

    def __init__(self, sources: Sources, old: CatalogFile | None, progress: Progress | None):
        self._began = time.time_ns()
        self._old = old
        self._recalled: dict[str, list[Any]] = old.readings() if old else {}
        self._readings: list[Reading] = []
        self._stamps: dict[str, int] = {}
        # By the `id` of an entry that one of `_readings` holds.
        self._records: dict[int, bytes] = {}
        loaded = survey(sources, progress, self._read)
        self._consulted = loaded.consulted
        self.contents = Contents.of(usable(loaded))

    def save(self, path: str, key: str) -> FolderShelf | None:
        """Write the catalog's file, and give the shelf beside it; None if that cannot be done."""
        folder, files = os.path.dirname(path), code_files()
        code = code_stamp(files)
        # A pipe will not say the same again.
        has_pipe = any(s == UNSETTLED and not os.path.isfile(p) for p, s in self._stamps.items())
        if code is None or has_pipe or not prepare(folder):
            return None
        contents, live = self.contents, self.contents.live_slugs
        slugs = [*live, *sorted(contents.by_slug.keys() - live)]
        numbers = {self._record(contents.by_slug[slug]): n for n, slug in enumerate(slugs)}
        readings = to_json({_name(r): self._remembered(r, numbers) for r in self._readings})
        records, watched = list(numbers), self._watched()
        digests = b"".join(map(digest, records[: len(live)]))
        head = {
            "key": key,
            "code": code,
            "code_files": files,
            "identity": digest(digests).hex(),
            "live": len(live),
            "superseded": sorted(contents.superseded),
            "strategy": contents.strategy,
            "synonyms": contents.synonyms,
        }
        number_of = {slug: number for number, slug in enumerate(slugs)}
        sections = [
            to_json(head),
            b"\0".join(map(os.fsencode, watched)),
            array("q", watched.values()).tobytes(),
            array("Q", accumulate(map(len, records), initial=0)).tobytes(),
            array("I", map(crc32, records)).tobytes(),
            digests,
            to_json(slugs),
            array("I", map(number_of.__getitem__, contents.by_slug)).tobytes(),
            to_json(contents.notices),
        ]
        tail = [*records, readings]
        sections.append(array("Q", [len(readings), crc32(readings)]).tobytes())
        size = sum(map(len, [*sections, *tail]))
        if has_room(folder, os.path.basename(path), size) and write_sections(path, sections, tail):
            return FolderShelf(folder, code, digests, digest(digests))
        return None

    def _read(self, reading: Reading) -> None:
        file = reading.file
        if reason_to_pass_over(file):
            return read(reading)
        # Before reading, so that a later change cannot pass for what was read.
        now = self._stamps[file.path] = settled_stamp(file.path, time.time_ns())
        if not self._recall(reading, now):
            read(reading)
            self._records |= {id(entry): to_json(entry.source) for entry in reading.entries}
        self._readings.append(reading)
        return None

    def _recall(self, reading: Reading, now: int) -> bool:
        then, numbers, notices, rest = self._recalled.get(_name(reading), [UNSETTLED] * 4)
        if self._old is None or then != now or now == UNSETTLED:
            return False
        try:
            records = list(map(self._old.record, numbers))
        except Unusable:
            return False
        reading.entries = [parse_entry(json.loads(record)) for record in records]
        reading.notices = list(map(Notice._make, notices))
        vars(reading).update(rest)
        self._records.update(zip(map(id, reading.entries), records, strict=True))
        return True

    def _record(self, entry: Entry) -> bytes:
        return self._records.get(id(entry)) or to_json(entry.to_dict())

    def _remembered(self, reading: Reading, numbers: dict[bytes, int]) -> list[Any]:
        """A reading as plain data. Entries that joining changed or dropped get records too."""
        own = [numbers.setdefault(self._record(entry), len(numbers)) for entry in reading.entries]
        rest = {name: value for name, value in vars(reading).items() if name not in _HELD_APART}
        return [self._stamps[reading.file.path], own, reading.notices, rest]

    def _watched(self) -> dict[str, int]:
        """The stamps to check at each start."""
        stamps = {path: settled_stamp(path, self._began) for path in self._consulted} | self._stamps
        return {
            path: found
            for path, found in stamps.items()
            if found != ABSENT or not _would_change_a_folder(path, stamps)
        }


def _name(reading: Reading) -> str:
    return repr(tuple(reading.file))


def _would_change_a_folder(absent: str, stamps: dict[str, int]) -> bool:
    """Whether the path could appear only by adding a name to a folder that is watched."""
    while not os.path.lexists(absent) and (parent := os.path.dirname(absent)) != absent:
        if stamps.get(parent, ABSENT) != ABSENT:
            return os.path.isdir(parent)
        absent = parent
    return False
