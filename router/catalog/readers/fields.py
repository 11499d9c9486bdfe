"""Front matter and table rows, whose keys and values are loose, to catalog fields."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from router.basics.errors import CatalogError, describe
from router.catalog import values
from router.catalog.entry import Entry
from router.catalog.parsing import ENTRY_FIELDS
from router.catalog.parts import SCOPE_KEYS
from router.catalog.readers import cells
from router.catalog.readers.dates import DATE_FIELDS, iso_date
from router.catalog.readers.prose import affirmed, use_when_clauses
from router.catalog.readers.reading import Reading
from router.catalog.readers.spelling import by_fold, fold, respelled_field
from router.catalog.validation import parse_entry

Fields = dict[str, Any]

_ROUTING = ("domains", "clusters", "problem_spaces", "capabilities", "status")
# Keys that are not catalog fields themselves. The readers decide what each becomes.
_NAMES = ("name", "id", "title", "type")
_RAW_MATERIAL = (*_NAMES, "when_to_use", "disabled")
_OTHER_NAMES = {
    "description": "summary desc",
    "body": "content text",
    "tags": "tag keywords labels",
    "globs": "glob paths applyto filematchpattern",
    "pinned": "alwaysapply",
    "disabled": "disablemodelinvocation",
    "domains": "domain",
    "clusters": "cluster category categories",
    "problem_spaces": "problemspace triggers symptoms",
    "codes": "code errorcodes errorcode",
    "created": "createdat date",
    "updated": "updatedat lastupdated lastmod modified",
    "last_seen": "lastseenat",
}
_USUAL_KEYS = by_fold((*ENTRY_FIELDS, *_ROUTING, *_RAW_MATERIAL, *SCOPE_KEYS))
_KEYS = {
    **{other: field for field, others in _OTHER_NAMES.items() for other in others.split()},
    **{f"routing{fold(key)}": key for key in _ROUTING},
    **_USUAL_KEYS,
}
# A slip in one of these would lose a pin or show a hidden entry, so they are suggested too.
_LIKELY_KEYS = _USUAL_KEYS | by_fold(
    ("alwaysApply", "applyTo", "disable-model-invocation", "fileMatchPattern", "inclusion")
)
_CONVERTERS: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys(("description", "body", "title", "display_name"), cells.prose),
    **dict.fromkeys(("tags", "codes", "supersedes", "domains", "clusters", "status"), cells.names),
    **dict.fromkeys(("problem_spaces", "capabilities"), cells.phrases),
    "when_to_use": cells.uses,
    **dict.fromkeys(("pinned", "enabled", "disabled"), cells.flag),
    **dict.fromkeys(("priority", "occurrence_count", "recall_hit_count"), cells.whole_number),
    **dict.fromkeys(
        ("routing", "routing_summary", "open_first", "notes", "entities", "payload"),
        cells.structure,
    ),
    **dict.fromkeys(("kind", "type"), cells.kind),
    "severity": cells.severity,
    "globs": cells.globs,
    "links": cells.links,
    "scope": cells.scope,
}
# Without one of these, an entry would be shown to people whom its author meant to keep it from.
_BOUNDARIES = ("slug", "scope", "enabled", "supersedes")


@lru_cache(maxsize=1024)
def field_for(key: str) -> str | None:
    """The field that a key or column stands for. `scope.region` is one tag of the scope."""
    group, dot, tag = key.partition(".")
    if dot and fold(group) == "scope" and tag.strip():
        return f"scope.{values.scope_key(tag)}"
    field = _KEYS.get(fold(key))
    return f"scope.{field}" if field in SCOPE_KEYS else field


def is_boundary(key: str) -> bool:
    """Whether a key decides who may see the entry."""
    return (field_for(key) or "").partition(".")[0] in (*_BOUNDARIES, "disabled")


@lru_cache(maxsize=1024)
def near_field(key: str) -> str | None:
    """The field that an unknown key may be a typing error for."""
    from difflib import get_close_matches

    near = get_close_matches(fold(key[:60]), _LIKELY_KEYS, 1, cutoff=0.86)
    return _LIKELY_KEYS[near[0]] if near and near[0] != fold(key) else None


def gather(
    pairs: Iterable[tuple[str, Any]], reading: Reading, place: str, day_first: bool | None = None
) -> Fields:
    """Known keys under their fields' names, with values converted. The rest join `payload`."""
    fields: Fields = {}
    others: Fields = {}
    tags: list[tuple[str, Any]] = []
    # A field's own name goes before its other names, such as `summary` for `description`.
    for key, value in sorted(pairs, key=lambda pair: fold(pair[0]) not in _USUAL_KEYS):
        field = field_for(key)
        if value is None or (isinstance(value, str) and not value.strip()):
            continue
        value = _CONVERTERS.get(field or "", cells.name)(value) if field else value
        if field is None:
            others[key] = value
        elif field.startswith("scope."):
            tags.append((field.removeprefix("scope."), value))
        elif field == "scope":
            tags += _scope_tags(value, place)
        elif field not in fields:
            fields[field] = respelled_field(field, value)
        elif isinstance(value, list) and isinstance(fields[field], list):
            fields[field] += value
        elif fold(key) in _USUAL_KEYS and value != fields[field]:
            raise CatalogError(f"{place} gives {field!r} twice, once as {describe(key)}; keep one")
        elif field == "disabled" and value is True:
            fields[field] = True
        else:
            others[key] = value
            if field == "pinned" and value is True and fields[field] is False:
                message = f"{describe(key)} has no effect beside 'pinned: false'"
                reading.warn("no-effect", message, "Remove one of them.")
    fields["scope"] = _one_scope(tags, place)
    _settle_dates(fields, reading, place, day_first)
    if others:
        fields["payload"] = _with_payload(others, fields)
    return fields


def _with_payload(others: Fields, fields: Fields) -> Fields:
    given = fields.get("payload", {})
    return others | (given if isinstance(given, dict) else {"payload": given})


def _scope_tags(value: object, place: str) -> list[tuple[str, Any]]:
    if isinstance(value, dict):
        return [(values.scope_key(key), cells.name(tag)) for key, tag in value.items()]
    raise CatalogError(
        f"{place}: the 'scope' {describe(value)} does not say whose the entry is; "
        "write it as {project_id: shop}, or remove it"
    )


def _one_scope(tags: list[tuple[str, Any]], place: str) -> Fields:
    scope: Fields = {}
    for key, tag in tags:
        if tag not in (None, "") and scope.setdefault(key, tag) != tag:
            raise CatalogError(f"{place} gives the scope two values for {key!r}; keep one")
    return scope


def _settle_dates(fields: Fields, reading: Reading, place: str, day_first: bool | None) -> None:
    for key in DATE_FIELDS:
        if isinstance(fields.get(key), str):
            try:
                fields[key] = iso_date(fields[key], day_first)
            except CatalogError as error:
                cause, remedy = reading.cause_and_remedy(error)
                where = place.removeprefix(f"{reading.file.path}: ")
                reading.warn("bad-field", f"{where}: {key!r} is left out: {cause}", remedy)
                del fields[key]


def build_entry(fields: Fields, reading: Reading, place: str) -> Entry:
    """An entry from gathered fields. A bad field is left out with a warning, unless it guards."""
    raw = _filled({key: fields.get(key) for key in ENTRY_FIELDS} | {"routing": _routing(fields)})
    used = (None, raw.get("slug"), raw.get("display_name"), raw.get("kind"))
    spare = {key: fields[key] for key in _NAMES if fields.get(key) not in used}
    if spare:
        raw["payload"] = _with_payload(spare, raw)
    if (is_disabled := fields.get("disabled", False)) is not False:
        raw.setdefault("enabled", False if is_disabled is True else is_disabled)
    try:
        return parse_entry(raw, place)
    except CatalogError:
        parse_entry({key: raw[key] for key in _BOUNDARIES if key in raw}, place)
    for key in [key for key in raw if key not in _BOUNDARIES]:
        try:
            parse_entry({"slug": raw["slug"], key: raw[key]}, place)
        except CatalogError as error:
            cause, remedy = reading.cause_and_remedy(error)
            reading.warn("bad-field", f"{cause}, so it is left out", remedy)
            del raw[key]
    return parse_entry(raw, place)


def _routing(fields: Fields) -> Any:
    """The routing that the author gave, with what the description and `when_to_use` add."""
    given = fields.get("routing", {})
    if not isinstance(given, dict):
        return given
    triggers = [
        trigger
        for text in fields.get("when_to_use", ())
        for sentence in affirmed(text)
        for trigger in use_when_clauses(sentence) or [sentence]
    ]
    if isinstance(fields.get("description"), str):
        triggers += use_when_clauses(fields["description"])
    routing = dict(given)
    for key in _ROUTING:
        parts = [_CONVERTERS[key](given.get(key) or []), fields.get(key, [])]
        parts += [triggers] if key == "problem_spaces" else []
        items = [item for part in parts for item in (part if isinstance(part, list) else [part])]
        routing[key] = items
    return _filled(routing)


def _filled(fields: Fields) -> Fields:
    return {key: value for key, value in fields.items() if value not in (None, "", [], {})}
