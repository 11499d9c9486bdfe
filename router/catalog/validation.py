"""Plain data to `Entry`."""

from router.catalog.entry import Entry
from router.catalog.parsing import ENTRY_FIELDS, parse_fields
from router.catalog.parts import Routing


def parse_entry(raw: object, place: str = "entry") -> Entry:
    """Validate one entry. `place` says where it stands, such as "rules.json: entry 3"."""
    return Entry(**parse_fields(raw, place))


def unknown_fields(entry: Entry) -> list[str]:
    """Fields that the entry was written with and routing does not read."""
    unknown = [key for key in entry.source if key not in ENTRY_FIELDS]
    for group in ("routing", "routing_summary"):
        written = entry.source.get(group) or ()
        unknown += [f"{group}.{key}" for key in written if key not in Routing._fields]
    return unknown
