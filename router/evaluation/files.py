"""Finding queries files, and the skill whose trigger tests each one holds."""

import os
import re
from collections.abc import Callable, Iterator, Sequence

from router.basics.errors import CatalogError
from router.catalog import Catalog
from router.catalog.files import decode, read_bytes
from router.evaluation.queries import Labelled, has_trigger_tests, read_queries
from router.evaluation.records import log_records
from router.evaluation.usage import read_log

_SUFFIXES = (".json", ".jsonl", ".csv", ".tsv")
_TRIGGER_KEY = re.compile(rb"should[_ -]?trigger", re.IGNORECASE)


def load_queries(
    paths: Sequence[str],
    catalog: Catalog,
    skill: str | None,
    warn: Callable[[str], object],
    last_resort: str | None = None,
) -> list[Labelled]:
    """The problems of some files, and the trigger tests in some folders; by default the skills'.

    Trigger tests that name no skill are `skill`'s, else their place's, else `last_resort`'s.
    """
    homes = {
        os.path.realpath(os.path.dirname(entry.path)): entry.slug
        for entry in catalog
        if os.path.basename(entry.path).lower() == "skill.md"
    }
    named = [path for path in paths if not os.path.isdir(path)]
    folders = [path for path in paths if os.path.isdir(path)] if paths else _folders(catalog, homes)
    read: dict[str, list[Labelled]] = {}
    seen = set()
    for file in (*named, *(file for folder in folders for file in _trigger_files(folder))):
        if (real := os.path.realpath(file)) in seen:
            continue
        seen.add(real)
        data = read_bytes(file, file)
        if file in named and (log := read_log(data, file)).events:
            read[file] = read_queries(log_records(log, file, warn), file, catalog, skill, warn)
        elif file in named or has_trigger_tests(decode(data, file), file):
            whose = skill or _skill_of(file, catalog, homes) or last_resort
            read[file] = read_queries(decode(data, file), file, catalog, whose, warn)
    if not read:
        where = ", ".join(paths) or "the skills' folders"
        raise CatalogError(
            f"no trigger tests ('query' and 'should_trigger') were found in {where}; "
            "name a file of labelled problems with --queries"
        )
    if len(read) == 1:
        return next(iter(read.values()))
    return [
        q._replace(id=f"{file}#{q.id}", conversation=q.conversation and f"{file}#{q.conversation}")
        for file, queries in read.items()
        for q in queries
    ]


def _folders(catalog: Catalog, homes: dict[str, str]) -> list[str]:
    return [os.path.dirname(catalog.get(slug).path) or "." for slug in homes.values()]


def _trigger_files(top: str) -> Iterator[str]:
    for folder, inner, names in os.walk(top):
        inner[:] = sorted(name for name in inner if name not in (".git", "node_modules"))
        for file in (os.path.join(folder, name) for name in sorted(names)):
            if file.lower().endswith(_SUFFIXES) and _mentions_triggers(file):
                yield file


def _mentions_triggers(file: str) -> bool:
    try:
        # Without the zeros, the key is found in UTF-16 too.
        data = read_bytes(file, file).replace(b"\0", b"") if os.path.isfile(file) else b""
    except CatalogError:
        return False
    return _TRIGGER_KEY.search(data) is not None


def _skill_of(file: str, catalog: Catalog, homes: dict[str, str]) -> str | None:
    """The skill whose folder holds the file; else one that the file or its folder is named for."""
    folder = os.path.dirname(os.path.realpath(file))
    names = (os.path.basename(file).partition(".")[0], os.path.basename(folder))
    while folder not in homes and folder != os.path.dirname(folder):
        folder = os.path.dirname(folder)
    only = next(iter(catalog)).slug if len(catalog) == 1 else None
    return homes.get(folder) or next((name for name in names if name in catalog), only)
