"""What many files gave, as one catalog in which every slug is unique."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from router.basics.errors import describe
from router.catalog.catalog import Catalog, Notice
from router.catalog.copies import drop_copies
from router.catalog.entry import Entry
from router.catalog.parts import Pointer
from router.catalog.readers.reading import Reading, is_index_page
from router.catalog.severity import idle_severities


class Loaded(NamedTuple):
    """A catalog, the file of each slug, and each path that decided it, even by its absence."""

    catalog: Catalog
    origins: dict[str, str]
    is_one_file: bool
    consulted: Sequence[str] = ()


class _Member(NamedTuple):
    entry: Entry
    reading: Reading

    @property
    def is_index_page(self) -> bool:
        file = self.reading.file
        return is_index_page(file) and self.entry.slug == file.stem and not self.reading.is_list

    def homes(self) -> tuple[str, ...]:
        """The folders, and the file if it lists many entries, that could prefix the slug."""
        file = self.reading.file
        if self.reading.is_list:
            group = (self.entry.tool_definition or {}).get("namespace", {}).get("name")
            return (*file.folders, *filter(None, (file.stem, group)))
        return file.folders[:-1] if file.folders[-1:] == (self.entry.slug,) else file.folders


def join(outcomes: Sequence[Reading | Notice], is_one_file: bool) -> Loaded:
    readings = [outcome for outcome in outcomes if isinstance(outcome, Reading)]
    drop_copies(readings)
    notices = [n for one in outcomes for n in (one.notices if isinstance(one, Reading) else [one])]
    members = [_Member(entry, reading) for reading in readings for entry in reading.entries]
    if len({member.entry.slug for member in members}) < len(members):
        members = _renamed(members, notices)
    members = _superseding_in_any_case(members)
    strategy = _strategy(readings, notices)
    notices += idle_severities(((e, reading.file.path) for e, reading in members), strategy)
    catalog = Catalog(
        (member.entry for member in members),
        strategy=strategy,
        synonyms=[group for reading in readings for group in reading.synonyms],
        notices=notices,
    )
    origins = {entry.slug: reading.file.path for entry, reading in members}
    return Loaded(catalog, origins, is_one_file)


def _strategy(readings: Sequence[Reading], notices: list[Notice]) -> str | None:
    if any(reading.entries and not reading.is_catalog for reading in readings):
        return "weighted"
    declaring = [reading for reading in readings if reading.strategy]
    for other in declaring[1:]:
        if other.strategy != declaring[0].strategy:
            message = f"its strategy {other.strategy!r} gives way to {declaring[0].strategy!r}"
            remedy = "Choose the strategy when routing, or make the catalogs agree."
            notices.append(Notice("warning", "mixed-strategies", other.file.path, message, remedy))
    return declaring[0].strategy if declaring else None


def _renamed(members: list[_Member], notices: list[Notice]) -> list[_Member]:
    """Namesakes gain a prefix, and references to their name follow the one that is meant."""
    by_name: dict[str, list[int]] = defaultdict(list)
    for place, member in enumerate(members):
        by_name[member.entry.slug].append(place)
    taken = {name for name, places in by_name.items() if len(places) == 1}
    tries: Counter[str] = Counter()
    slugs = [member.entry.slug for member in members]
    within: dict[tuple[str, tuple[str, ...]], list[int]] = defaultdict(list)
    for name, places in by_name.items():
        if len(places) == 1:
            continue
        prefixes = _shortest_prefixes([members[place].homes() for place in places])
        for place, prefix in zip(places, prefixes, strict=True):
            slug = wanted = "/".join((*prefix, name))
            while slug in taken:
                tries[wanted] += 1
                slug = f"{wanted}-{tries[wanted] + 1}"
            taken.add(slug)
            slugs[place] = slug
            for home in _enclosing(members[place]):
                within[name, home].append(place)
            message = (
                f"{len(places):,} entries are named {describe(name)}, "
                f"so this one has the slug {describe(slug)}"
            )
            file = members[place].reading.file
            # Every AGENTS.md has to have that name.
            if (own := file.place) and own.end > len(file.folders):
                notices.append(Notice("info", "duplicate-name", file.path, message))
            elif not members[place].is_index_page:
                notices.append(
                    Notice("warning", "duplicate-name", file.path, message, "Rename it.")
                )

    def meant(name: str, place: int) -> str:
        """The nearest other entry of that name. With none or several, the name is left."""
        member = members[place]
        for home in _enclosing(member):
            near = [other for other in within.get((name, home), [])[:3] if other != place]
            if len(near) == 1:
                return slugs[near[0]]
            if near:
                message = f"{describe(slugs[place])} refers to {describe(name)}, which is ambiguous"
                remedy = f"Give the whole slug, such as {describe(slugs[near[0]])}."
                path = member.reading.file.path
                notices.append(Notice("warning", "ambiguous-reference", path, message, remedy))
                break
        return name

    return [
        _rewritten(member, slugs[place], partial(meant, place=place))
        for place, member in enumerate(members)
    ]


def _superseding_in_any_case(members: list[_Member]) -> list[_Member]:
    """`supersedes: Old-Deploy` must hide `old-deploy` all the same."""
    slugs = {entry.slug for entry, _ in members}
    by_fold = {slug.casefold(): slug for slug in sorted(slugs)}

    def meant(name: str) -> str:
        return name if name in slugs else by_fold.get(name.casefold(), name)

    return [
        _rewritten(member, member.entry.slug, meant)
        if tuple(map(meant, member.entry.supersedes)) != member.entry.supersedes
        else member
        for member in members
    ]


def _rewritten(member: _Member, slug: str, meant: Callable[[str], str]) -> _Member:
    entry = member.entry
    changes: dict[str, Any] = {} if slug == entry.slug else {"slug": slug}
    if changes and not member.is_index_page:
        changes["display_name"] = entry.slug
        if entry.name != entry.slug:
            changes["open_first"] = (Pointer(entry.name), *entry.open_first)
    if entry.supersedes:
        changes["supersedes"] = tuple(map(meant, entry.supersedes))
    if entry.links:
        changes["links"] = tuple(link._replace(to=meant(link.to)) for link in entry.links)
    written = {
        key: value
        if isinstance(value, str)
        else [item if isinstance(item, str) else item._asdict() for item in value]
        for key, value in changes.items()
    }
    if changes:
        entry = replace(entry, **changes, source={**entry.source, **written})
    return _Member(entry, member.reading)


def _enclosing(member: _Member) -> list[tuple[str, ...]]:
    """The member's file, then each folder around it, outwards."""
    names = (*member.reading.file.folders, member.reading.file.name)
    return [names[:count] for count in range(len(names), -1, -1)]


def _shortest_prefixes(homes: list[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """For each home, its shortest ending that no different home has."""
    endings = Counter(home[start:] for home in set(homes) for start in range(len(home)))
    return [
        next((home[-n:] for n in range(1, len(home)) if endings[home[-n:]] == 1), home)
        for home in homes
    ]
