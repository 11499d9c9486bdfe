"""Plain data to an entry's fields, with errors that name the entry, the field and the remedy."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from router.basics.errors import CatalogError, describe
from router.catalog import values
from router.catalog.parts import (
    DEFAULT_RELEVANCE,
    SCOPE_KEYS,
    Link,
    Note,
    Pointer,
    Routing,
    sort_notes_by_relevance,
)
from router.catalog.values import BadValue
from router.text.globs import expand_braces, split_globs

Value = TypeVar("Value")


def parse_fields(raw: object, place: str) -> dict[str, Any]:
    """The arguments for an `Entry`."""
    if not isinstance(raw, (dict, Mapping)):
        raise CatalogError(f"{place} must be an object with a 'slug', not {describe(raw)}")
    slug = raw.get("slug")
    if not isinstance(slug, str) or not slug.strip():
        found = "has no 'slug'" if slug is None else f"has the 'slug' {describe(slug)}"
        raise CatalogError(f'{place} {found}; give it a unique name, such as "slug": "tls-renew"')
    source: dict[str, Any] = {}
    fields: dict[str, Any] = {}
    for key, value in raw.items():
        try:
            source[key] = value = values.plain_copy(value)
            if value is not None and key in _PARSERS:
                fields[key] = _PARSERS[key](value)
            elif key not in _PARSERS and values.scope_key(values.text(key)) in SCOPE_KEYS:
                # Ignoring a misplaced owner would show the entry to everybody.
                raise CatalogError(f'belongs inside "scope"; write "scope": {{"{key}": ...}}')
        except (BadValue, CatalogError) as error:
            raise CatalogError(f"{place} ({describe(slug)}): field {key!r} {error}") from None
    notes = fields.get("notes", ())
    given = fields.pop("routing_summary", None)
    if source.get("routing_summary"):
        fields["routing"] = given
    else:
        fields["routing"] = assemble(fields.get("routing", _NO_ROUTING), notes)
    fields["notes"] = tuple(sort_notes_by_relevance(notes))
    fields["source"] = source
    return fields


def assemble(routing: Routing, notes: tuple[Note, ...]) -> Routing:
    """The routing with what the notes add to it."""
    routed = [note for note in notes if note.problem_spaces or note.capabilities]
    parts = routing._replace(
        problem_spaces=(*routing.problem_spaces, *(p for n in routed for p in n.problem_spaces)),
        capabilities=(*routing.capabilities, *(c for n in routed for c in n.capabilities)),
        matched_note_ids=tuple(note.id for note in routed),
    )
    return Routing._make(tuple(dict.fromkeys(part)) if part else () for part in parts)


def _member(
    owner: Mapping[str, Any], key: str, parse: Callable[[Any], Value], default: Any
) -> Value:
    value = owner.get(key)
    try:
        found: Value = default if value is None else parse(value)
        return found
    except BadValue as error:
        raise CatalogError(f"has a {key!r} that {error}") from None


def _routing(value: object) -> Routing:
    given = values.mapping(value)
    if not any(given.values()):
        return _NO_ROUTING
    return Routing._make([_member(given, key, values.labels, ()) for key in Routing._fields])


def _objects(value: object, main_key: str, *other_keys: str) -> list[Mapping[str, Any]]:
    """A list of objects, where bare text stands for the main key."""
    found = [
        {main_key: item} if isinstance(item, str) else values.mapping(item)
        for item in values.items(value)
    ]
    for item in found:
        if main_key not in item and not any(key in item for key in other_keys):
            raise CatalogError(f"has an item without {main_key!r}; add it or remove the item")
    return found


def _pointers(value: object) -> tuple[Pointer, ...]:
    return tuple(
        Pointer(_member(item, "summary", values.text, ""), _member(item, "path", values.text, ""))
        for item in _objects(value, "summary", "path")
    )


def _notes(value: object) -> tuple[Note, ...]:
    notes = []
    for number, item in enumerate(_objects(value, "note", "id", "routing"), 1):
        routing = _member(item, "routing", _routing, _NO_ROUTING)
        notes.append(
            Note(
                _member(item, "id", values.label, f"note_{number}"),
                _member(item, "note", values.text, ""),
                min(max(_member(item, "relevance", values.number, DEFAULT_RELEVANCE), 0), 100),
                routing.problem_spaces,
                routing.capabilities,
            )
        )
    return tuple(notes)


def _links(value: object) -> tuple[Link, ...]:
    return tuple(
        Link(_member(item, "to", values.label, ""), _member(item, "type", values.text, ""))
        for item in _objects(value, "to")
    )


def _entities(value: object) -> dict[str, tuple[str, ...]]:
    given = values.mapping(value)
    return {kind: _member(given, kind, values.labels, ()) for kind in given}


def _globs(value: object) -> tuple[str, ...]:
    globs = tuple(glob for item in values.labels(value) for glob in split_globs(item))
    try:
        for glob in globs:
            expand_braces(glob)
    except CatalogError as error:
        raise CatalogError(f"cannot be used: {error}") from None
    return globs


def _priority(value: object) -> int:
    if type(value) is int and 1 <= value <= 5:
        return value
    raise BadValue("a whole number from 1 (highest) to 5", value)


_NO_ROUTING = Routing()
_PARSERS: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys(
        ("slug", "display_name", "description", "source_kind", "path", "body", "kind", "namespace"),
        values.text,
    ),
    **dict.fromkeys(("tags", "codes", "supersedes"), values.labels),
    **dict.fromkeys(("routing", "routing_summary"), _routing),
    **dict.fromkeys(("created", "updated", "last_seen"), values.moment),
    **dict.fromkeys(("pinned", "enabled"), values.flag),
    **dict.fromkeys(("occurrence_count", "recall_hit_count"), values.count),
    "open_first": _pointers,
    "notes": _notes,
    "scope": values.scope,
    "globs": _globs,
    "entities": _entities,
    "links": _links,
    "severity": lambda value: values.text(value).strip().casefold(),
    "priority": _priority,
    # Catalogs that are older than these fields may use their names for data of any type.
    **dict.fromkeys(("invoke", "glob_root"), lambda value: value if type(value) is str else ""),
    "tool_definition": lambda value: value if type(value) is dict and "given" in value else None,
    "globs_only_restrict": lambda value: value is True,
    "body_line": lambda value: value if type(value) is int and 0 < value < 2**31 else 0,
    "payload": lambda value: value,
}
ENTRY_FIELDS = tuple(_PARSERS)
