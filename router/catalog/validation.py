"""Plain data to `Entry`."""

from router.catalog.entry import Entry, Routing
from router.catalog.parsing import ENTRY_FIELDS as ENTRY_FIELDS
from router.catalog.parsing import parse_fields

_KNOWN = frozenset(ENTRY_FIELDS)


def parse_entry(raw: object, place: str = "entry") -> Entry:
    """Validate one entry. `place` says where it stands, such as "rules.json: entry 3"."""
    return Entry(**parse_fields(raw, place))


def unknown_fields(entry: Entry) -> list[str]:
    """Fields that the entry was written with and routing does not read."""
    unknown = [key for key in entry.source if key not in _KNOWN]
    for group in ("routing", "routing_summary"):
        written = entry.source.get(group) or ()
        unknown += [f"{group}.{key}" for key in written if key not in Routing._fields]
    return unknown
