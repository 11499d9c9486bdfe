"""A collection of entries with unique slugs."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal, NamedTuple

from router.basics.errors import CatalogError, ItemNotFoundError, describe, did_you_mean
from router.basics.limits import MAX_ENTRIES
from router.basics.registry import STRATEGIES
from router.catalog import values
from router.catalog.entry import Entry
from router.catalog.parsing import ENTRY_FIELDS
from router.catalog.validation import parse_entry, unknown_fields

FORMAT_VERSION = 1
STRATEGY_NAMES = tuple(STRATEGIES)
_ENTRY_LISTS = ("entries", "annexes")


class Notice(NamedTuple):
    """Something that loading has to report. `skipped` is true when the file gave no entry."""

    level: Literal["error", "warning", "info"]
    code: str
    path: str
    message: str
    mend: str = ""
    skipped: bool = False


class Catalog:
    """Entries in the order given, the default strategy, synonyms, and what loading noticed."""

    def __init__(
        self,
        entries: Iterable[Entry | Mapping[str, Any]] = (),
        *,
        strategy: str | None = None,
        synonyms: Iterable[Iterable[str]] = (),
        notices: Iterable[Notice] = (),
    ) -> None:
        self.strategy = strategy
        self.synonyms = tuple(tuple(group) for group in synonyms)
        self.notices = list(notices)
        self._entries: dict[str, Entry] = {}
        for entry in entries:
            self.register(entry)

    @classmethod
    def from_dict(cls, data: object, origin: str = "catalog") -> "Catalog":
        """Validate `{"entries": [...]}`. `origin` names the source in errors."""
        if not isinstance(data, Mapping):
            raise CatalogError(
                f'{origin} must be an object such as {{"entries": [...]}}, not {describe(data)}'
            )
        listed = _entry_list(data, origin)
        _check_version(data, origin)
        catalog = cls(strategy=_strategy(data, origin), synonyms=_synonyms(data, origin))
        for number, raw in enumerate(listed, 1):
            place = f"{origin}: entry {number}"
            catalog._add(parse_entry(raw, place), place)
        catalog.notices += unknown_field_notices(catalog, origin)
        return catalog

    def to_dict(self) -> dict[str, Any]:
        """The catalog as JSON data, which `from_dict` reads back whole."""
        data: dict[str, Any] = {"format_version": FORMAT_VERSION}
        if self.strategy:
            data["strategy"] = self.strategy
        if self.synonyms:
            data["synonyms"] = [list(group) for group in self.synonyms]
        return data | {"entries": [entry.to_dict() for entry in self]}

    def register(self, entry: Entry | Mapping[str, Any]) -> Entry:
        """Add an entry. A `Router` already built keeps the entries that it was built with."""
        place = f"entry {len(self) + 1}"
        return self._add(entry if isinstance(entry, Entry) else parse_entry(entry, place), place)

    def _add(self, entry: Entry, place: str) -> Entry:
        if entry.slug in self._entries:
            raise CatalogError(f"{place}: the slug {entry.slug!r} is repeated; rename one of them")
        _check_size(len(self._entries) + 1, place)
        self._entries[entry.slug] = entry
        return entry

    def get(self, slug: str) -> Entry:
        """The entry with this slug, or `ItemNotFoundError`."""
        if slug not in self:
            raise ItemNotFoundError(f"no entry has the slug {describe(slug)}")
        return self._entries[slug]

    def __contains__(self, slug: object) -> bool:
        return isinstance(slug, str) and slug in self._entries

    def __iter__(self) -> Iterator[Entry]:
        return iter(self._entries.values())

    def __len__(self) -> int:
        return len(self._entries)


def unknown_field_notices(entries: Iterable[Entry], origin: str) -> list[Notice]:
    """One warning for each field name that routing does not read, since it may be a typo."""
    first_user = {key: entry.slug for entry in [*entries][::-1] for key in unknown_fields(entry)}
    known = (*ENTRY_FIELDS, "routing.domains", "routing.clusters", "routing.problem_spaces")
    return [
        Notice(
            "warning",
            "unknown-field",
            origin,
            f"the field {describe(key)} (first in {describe(slug)}) is kept but never read",
            did_you_mean(key, known).strip() or "Move it into 'payload', or remove it.",
        )
        for key, slug in sorted(first_user.items())[:50]
    ]


def _entry_list(data: Mapping[str, Any], origin: str) -> list[Any] | tuple[Any, ...]:
    present = [key for key in _ENTRY_LISTS if key in data]
    if not present:
        found = ", ".join(map(describe, list(data)[:5])) or "none"
        raise CatalogError(
            f"{origin} has no 'entries' list (its top-level keys: {found}); "
            'write it as {"entries": [{"slug": ...}]}'
        )
    if len(present) > 1:
        raise CatalogError(f"{origin} has both 'entries' and 'annexes'; merge them into 'entries'")
    listed = data[present[0]]
    if not isinstance(listed, (list, tuple)):
        raise CatalogError(f"{origin}: {present[0]!r} must be a list, not {describe(listed)}")
    _check_size(len(listed), origin)
    return listed


def _check_size(count: int, place: str) -> None:
    if count > MAX_ENTRIES:
        raise CatalogError(f"{place}: a catalog holds at most {MAX_ENTRIES:,} entries; split it")


def _check_version(data: Mapping[str, Any], origin: str) -> None:
    version = data.get("format_version", FORMAT_VERSION)
    if version != FORMAT_VERSION:
        raise CatalogError(
            f"{origin}: 'format_version' is {describe(version)}, and this release reads "
            f"{FORMAT_VERSION}; upgrade knowledge-router"
        )


def _strategy(data: Mapping[str, Any], origin: str) -> str | None:
    name = data.get("strategy")
    if name is not None and name not in STRATEGY_NAMES:
        raise CatalogError(
            f"{origin}: unknown 'strategy' {describe(name)}; use one of {', '.join(STRATEGY_NAMES)}"
        )
    return name


def _synonyms(data: Mapping[str, Any], origin: str) -> list[tuple[str, ...]]:
    given = data.get("synonyms") or []
    try:
        if isinstance(given, Mapping):
            return [(values.text(word), *values.labels(same)) for word, same in given.items()]
        groups = [values.labels(group) for group in values.items(given)]
        if all(len(group) > 1 for group in groups):
            return groups
    except values.BadValue:
        pass
    raise CatalogError(
        f"{origin}: 'synonyms' must be groups of two or more words, "
        'such as [["sev1", "outage"], ["prod", "production"]]'
    )
