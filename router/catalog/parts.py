"""What an entry is made of."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, TypeVar

DEFAULT_RELEVANCE = 50
DEFAULT_PRIORITY = 3
OWNER_KEYS = ("asset_id", "project_id", "user_id")
SCOPE_KEYS = (*OWNER_KEYS, "db_type", "profile_id")
HIGH_SEVERITIES = ("high", "highest", "critical", "blocker", "severe", "fatal")


class Pointer(NamedTuple):
    """Something to open first."""

    summary: str
    path: str = ""


class Note(NamedTuple):
    """A remark on an entry, with routing words of its own."""

    id: str
    note: str = ""
    relevance: float = DEFAULT_RELEVANCE
    problem_spaces: tuple[str, ...] = ()
    capabilities: tuple[str, ...] = ()


class Link(NamedTuple):
    """A typed edge to another entry."""

    to: str
    type: str = ""


class Routing(NamedTuple):
    """An entry's routing summary: the phrases that its author wants it found by."""

    domains: tuple[str, ...] = ()
    clusters: tuple[str, ...] = ()
    problem_spaces: tuple[str, ...] = ()
    status: tuple[str, ...] = ()
    capabilities: tuple[str, ...] = ()
    matched_note_ids: tuple[str, ...] = ()


NoteLike = TypeVar("NoteLike", Note, Mapping[str, Any])


def sort_notes_by_relevance(notes: Iterable[NoteLike]) -> list[NoteLike]:
    """Notes by falling relevance (clamped to 0-100, 50 when absent or no number), then by id."""
    return sorted(notes, key=_note_order)


def _note_order(note: Note | Mapping[str, Any]) -> tuple[float, str]:
    fields: Mapping[str, Any] = note._asdict() if isinstance(note, Note) else note
    try:
        relevance = float(fields.get("relevance", DEFAULT_RELEVANCE))
    except (TypeError, ValueError):
        relevance = DEFAULT_RELEVANCE
    return -min(max(relevance, 0), 100), str(fields.get("id", ""))
