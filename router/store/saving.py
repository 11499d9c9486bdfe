"""Reading sources with the help of an older saved catalog, and saving the new one."""

import json
import os
import time
from contextlib import suppress
from hashlib import blake2b
from typing import Any

from router.catalog import Entry, Notice
from router.catalog.loading import Progress, survey, usable
from router.catalog.readers import read, reason_to_pass_over
from router.catalog.readers.reading import Reading
from router.catalog.sources import Sources
from router.catalog.validation import parse_entry
from router.index.corpus import Contents
from router.store.blobs import Unusable, write_blobs
from router.store.folder import prepare
from router.store.parts import PartFiles
from router.store.saved import FIRST_RECORD, READINGS, CatalogFile, to_json
from router.store.stamps import UNSETTLED, Watch, code_files, code_stamp, settled_stamp

_HELD_APART = ("file", "entries", "notices")


class Survey:
    """One reading of the sources. A file that has not changed is not parsed again."""

    def __init__(self, sources: Sources, old: CatalogFile | None, progress: Progress | None):
        began = time.time_ns()
        self._old = old
        self._recalled: dict[str, list[Any]] = {}
        with suppress(Unusable):
            self._recalled = json.loads(old[READINGS]) if old else {}
        self._readings: list[Reading] = []
        self._stamps: dict[str, int] = {}
        # By the `id` of an entry that one of `_readings` holds.
        self._records: dict[int, bytes] = {}
        loaded = survey(sources, progress, self._read)
        self.contents = Contents.of(usable(loaded))
        self._notices = to_json(self.contents.notices)
        self.notices_digest = _digest(self._notices) if self.contents.notices else ""
        # A pipe will not say the same again.
        pipes = [path for path in self._stamps if not os.path.isfile(path) and os.path.exists(path)]
        self._has_pipe = bool(pipes)
        self._stamps |= dict.fromkeys(pipes, UNSETTLED)
        self.watch = Watch.of(loaded.consulted, self._stamps, began, sources.is_lenient)

    def save(self, path: str, key: str) -> PartFiles | None:
        """Write the catalog's file, and give the parts beside it; None if that cannot be done."""
        folder, files, contents = os.path.dirname(path), code_files(), self.contents
        code = code_stamp(files)
        if code is None or self._has_pipe or not prepare(folder):
            return None
        records = {slug: self._record(entry) for slug, entry in contents.by_slug.items()}
        digests = " ".join(_digest(records[slug]) for slug in contents.live_slugs).encode()
        numbers = {record: number for number, record in enumerate(records.values(), FIRST_RECORD)}
        readings = to_json({_name(r): self._remembered(r, numbers) for r in self._readings})
        head = {
            "key": key,
            "code": code,
            "code_files": files,
            "identity": _digest(digests),
            "notices": self.notices_digest,
            "sought": self.watch.sought,
            "slugs": list(records),
            "live": contents.live_slugs,
            "superseded": sorted(contents.superseded),
            "strategy": contents.strategy,
            "synonyms": contents.synonyms,
        }
        watch = b"\0".join(self.watch.paths), self.watch.stamps.tobytes()
        if write_blobs(path, [to_json(head), *watch, digests, self._notices, readings, *numbers]):
            return PartFiles(folder, code, digests, _digest(digests))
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
            records = [self._old[number] for number in numbers]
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
        records = map(self._record, reading.entries)
        own = [numbers.setdefault(record, FIRST_RECORD + len(numbers)) for record in records]
        rest = {name: value for name, value in vars(reading).items() if name not in _HELD_APART}
        return [self._stamps[reading.file.path], own, reading.notices, rest]


def _name(reading: Reading) -> str:
    return repr(tuple(reading.file))


def _digest(data: bytes) -> str:
    return blake2b(data, digest_size=10).hexdigest()
