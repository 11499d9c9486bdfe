"""An `Entry` back to plain data, which `parse_entry` reads as an equal entry."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from router.catalog.parsing import ENTRY_FIELDS, assemble, parse_fields
from router.catalog.parts import Note


def as_data(entry: Any) -> dict[str, Any]:
    """What the author wrote, with each field that no longer says the same written anew."""
    data: dict[str, Any] = _plain(entry.source)
    written = type(entry)(**parse_fields(data | {"slug": entry.slug}, "entry"))
    data["slug"] = entry.slug
    for name in ENTRY_FIELDS:
        if not name.startswith("routing") and getattr(entry, name) != getattr(written, name):
            data[name] = _plain(getattr(entry, name))
    if (entry.routing, entry.notes) != (written.routing, written.notes):
        # Notes add to `routing` when it is read, and only a summary is taken as it stands.
        is_summary = assemble(entry.routing, entry.notes) != entry.routing
        if is_summary or data.get("routing_summary"):
            data["routing_summary"] = _plain(entry.routing._asdict())
        elif any(entry.routing) or "routing" in data:
            data["routing"] = _plain(entry.routing)
    return data


def _plain(value: Any) -> Any:
    """A deep copy in JSON's types."""
    if value is None or isinstance(value, (str, int, float)):
        return value
    if isinstance(value, Note):
        routing = {"problem_spaces": value.problem_spaces, "capabilities": value.capabilities}
        own = {"id": value.id, "note": value.note, "relevance": value.relevance}
        return _plain(own | {"routing": routing})
    if hasattr(value, "_asdict"):
        return {key: _plain(item) for key, item in value._asdict().items() if item != ()}
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return [_plain(item) for item in value]
    return value.isoformat() if isinstance(value, date) else value
