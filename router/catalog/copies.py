"""One entry for each set of identical copies, as when a skill is installed for several hosts."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from router.basics.errors import describe
from router.catalog.entry import Entry
from router.catalog.listing import passed_over
from router.catalog.readers.reading import Reading

_Copy = tuple[Reading, int]


def drop_copies(readings: Sequence[Reading]) -> None:
    """The first copy stays. It gains the others' clusters, and is hidden if any of them is."""
    alike: dict[tuple[str, ...], list[_Copy]] = defaultdict(list)
    for reading in readings:
        for place, entry in enumerate(reading.entries):
            # Each host has its own name for the file that it always reads.
            is_standing = entry.pinned and entry.body and not reading.is_list
            name = "" if is_standing else entry.slug
            alike[name, entry.description, entry.body].append((reading, place))
    dropped: dict[Reading, set[int]] = defaultdict(set)
    for copies in (copies for copies in alike.values() if len(copies) > 1):
        kept: dict[str, _Copy] = {}
        for reading, place in copies:
            entry = reading.entries[place]
            home, first = kept.setdefault(_content(entry, reading), (reading, place))
            if (home, first) != (reading, place):
                home.entries[first] = _merged(home.entries[first], entry)
                dropped[reading].add(place)
                reason = f"{describe(entry.slug)} is a copy of the one in {home.file.path}"
                notice = passed_over(reading.file.path, "repeated", reason)
                reading.notices.append(notice._replace(skipped=not reading.is_list))
    for reading, places in dropped.items():
        reading.entries = [entry for n, entry in enumerate(reading.entries) if n not in places]
        if not reading.entries:
            reading.notices[-1] = reading.notices[-1]._replace(skipped=True)


def _content(entry: Entry, reading: Reading) -> str:
    """All that an entry says, less what comes from where its file lies."""
    routing = entry.routing._replace(clusters=())
    bare = replace(
        entry, slug="", path="", source_kind="", glob_root="", body_line=0, routing=routing
    )
    if reading.is_list:
        return repr((entry.slug, bare))
    globs = entry.globs if entry.is_rule and not entry.globs_only_restrict else ()
    return repr(replace(bare, enabled=True, invoke="", globs=globs, globs_only_restrict=False))


def _merged(entry: Entry, copy: Entry) -> Entry:
    clusters = tuple(dict.fromkeys((*entry.routing.clusters, *copy.routing.clusters)))
    routing = entry.routing._replace(clusters=clusters)
    # A skill may be chosen wherever one of its copies may.
    globs = tuple(dict.fromkeys(entry.globs + copy.globs)) if entry.globs and copy.globs else ()
    merged = replace(entry, routing=routing, globs=globs, enabled=entry.enabled and copy.enabled)
    return entry if merged == entry else replace(merged, source=merged.to_dict())
