"""Labelled problems: what should come back, what should not, and the options to route with."""

import re
from collections.abc import Callable, Container, Iterator, Mapping
from difflib import get_close_matches
from typing import Any, NamedTuple

from router.basics.errors import CatalogError, describe
from router.catalog import values
from router.catalog.files import parse_json
from router.catalog.parts import SCOPE_KEYS
from router.catalog.readers import cells
from router.catalog.readers.dates import iso_date, puts_day_first
from router.catalog.readers.spelling import by_fold, fold
from router.evaluation.records import (
    LABEL_KEYS,
    PROBLEM_KEYS,
    SKILL_KEYS,
    QueryRecord,
    read_records,
)
from router.model.query import CONTEXT_KEYS, OPTION_NAMES
from router.text.display import counted

Fields = dict[str, Any]

_EXAMPLE = '{"problem": "renew a certificate", "relevant": ["tls-renew"]}'
_NAMES = {
    **by_fold(
        ("id", "suggested", "allowed", "conversation", *PROBLEM_KEYS, *LABEL_KEYS, *OPTION_NAMES)
    ),
    **dict.fromkeys(SKILL_KEYS, "skill"),
    **{fold(key): f"scope.{key}" for key in SCOPE_KEYS},
    **{pre + fold(key): f"context.{key}" for key in CONTEXT_KEYS for pre in ("", "context")},
}
# Flags of `route`. As columns they may as well be the author's own remarks, so they get a hint.
_FLAG_NAMES = {"type": "kinds", "topk": "limit", "nonotes": "include_notes", "contexttags": "scope"}
_FROM_TEXT: dict[str, Callable[[Any], Any]] = {
    "limit": cells.whole_number,
    "budget": cells.whole_number,
    "include_notes": cells.flag,
}
_FROM_CELL: dict[str, Callable[[Any], Any]] = {
    **_FROM_TEXT,
    "kinds": cells.names,
    "paths": cells.names,
    "scope": cells.scope,
    "context": cells.structure,
}


class Labelled(NamedTuple):
    """A problem and the slugs that answer it.

    With none, nothing should be routed; or, given `unwanted`, anything but that entry may be.
    `options` are those of `route`, and `scope.KEY` or `context.KEY` for one value inside those.
    `allowed` slugs count neither way. It `is_from_use` if its labels are what an agent used.
    """

    id: str
    problem: str
    relevant: tuple[str, ...]
    options: Mapping[str, Any]
    place: str
    unwanted: str | None = None
    allowed: tuple[str, ...] = ()
    conversation: str = ""
    is_from_use: bool = False

    def options_over(self, shared: Mapping[str, Any]) -> dict[str, Any]:
        """The options to route with, given those that every problem shares."""
        options = {**shared, **{k: v for k, v in self.options.items() if "." not in k}}
        for name, value in self.options.items():
            group, _, key = name.partition(".")
            if key and isinstance(given := options.get(group) or {}, Mapping):
                options[group] = {**given, key: value}
        return options


def read_queries(
    source: str | list[QueryRecord],
    origin: str,
    slugs: Container[str] = (),
    skill: str | None = None,
    warn: Callable[[str], object] = lambda warning: None,
) -> list[Labelled]:
    """Every labelled problem in a file's text, or in its records.

    `slugs` tells a slug with a comma from a list. `skill` is whom `should_trigger` speaks of.
    """
    records = list(read_records(source, origin)) if isinstance(source, str) else source
    if not records:
        raise CatalogError(f"{origin} has no problems; write one a line, such as {_EXAMPLE}")
    read = [_fields(record) for record in records]
    day_first = puts_day_first(fields.get("now") for fields in read)
    queries: dict[str, Labelled] = {}
    unlabelled = []
    for number, (record, fields) in enumerate(zip(records, read, strict=True), 1):
        # The hook logs what it `suggested`, and on some hosts only a person can label that.
        if "suggested" in fields and not fields.keys() & LABEL_KEYS:
            unlabelled.append(record.place)
            continue
        fields = {"id": number, "skill": skill} | _filled(fields, record.place, day_first)
        query = _labelled(fields, record.place, slugs)._replace(is_from_use=record.is_from_use)
        if queries.setdefault(query.id, query) is not query:
            raise CatalogError(f"{query.place}: the id {query.id!r} is repeated; make it unique")
    if not queries:
        raise CatalogError(f"{origin}: no line has a label yet; add 'relevant' as in {_EXAMPLE}")
    if unlabelled:
        count = counted(len(unlabelled), "unlabelled line")
        warn(f"{unlabelled[0]} has no 'relevant' yet; left out {count} in all.")
    if blank := next((q for q in queries.values() if q.relevant and _asks_nothing(q)), None):
        warn(f"{blank.place} expects an entry, but its problem is empty.")
    for hint in _near_misses(records):
        warn(f"{origin}: {hint}")
    return list(queries.values())


def has_trigger_tests(text: str, origin: str) -> bool:
    """Whether a file holds such tests, and does not merely speak of them."""
    records = (r for r in read_records(text, origin) if r.is_row or isinstance(r.value, dict))
    return any("shouldtrigger" in _fields(record) for record in records)


def _asks_nothing(query: Labelled) -> bool:
    others = any(name.startswith(("paths", "context")) for name in query.options)
    return not (query.problem.strip() or others)


def _pairs(record: QueryRecord) -> list[tuple[str, Any]]:
    if not record.is_row and not isinstance(record.value, dict):
        shown = describe(record.value)
        raise CatalogError(f"{record.place} must be an object such as {_EXAMPLE}, not {shown}")
    return list(record.value if record.is_row else record.value.items())


def _name_of(key: str) -> str | None:
    group, _, tag = key.partition(".")
    if fold(group) == "scope" and tag.strip():
        return f"scope.{values.scope_key(tag)}"
    return _NAMES.get(fold(key))


def _fields(record: QueryRecord) -> Fields:
    """A record's known keys in their usual spelling, with cells turned into values."""
    fields: Fields = {}
    converters = _FROM_CELL if record.is_row else _FROM_TEXT
    for key, given in _pairs(record):
        if name := _name_of(key):
            value = converters[name](given) if given and name in converters else given
            if name in fields and fields[name] != value:
                raise CatalogError(f"{record.place} gives {describe(key)} twice; keep one")
            fields[name] = value
    return fields


def _filled(fields: Fields, place: str, day_first: bool | None) -> Fields:
    """Without empty options, which mean "as usual". An empty problem or label means itself."""
    kept = (*PROBLEM_KEYS, *LABEL_KEYS)
    filled = {k: v for k, v in fields.items() if k in kept or v not in (None, "")}
    if isinstance(filled.get("now"), str):
        try:
            filled["now"] = iso_date(filled["now"], day_first)
        except CatalogError as error:
            raise CatalogError(f"{place}: 'now': {error}") from None
    return filled


def _labelled(fields: Fields, place: str, slugs: Container[str]) -> Labelled:
    for keys in (PROBLEM_KEYS, LABEL_KEYS):
        if not fields.keys() & keys:
            raise CatalogError(f"{place} has no {keys[0]!r}; write it as {_EXAMPLE}")
    problem = next(fields[key] for key in PROBLEM_KEYS if key in fields)
    options = {k: v for k, v in fields.items() if k.partition(".")[0] in OPTION_NAMES}
    try:
        query = Labelled(
            values.label(fields["id"]),
            values.text(problem),
            (),
            options,
            place,
            allowed=_slugs(fields.get("allowed"), place, slugs),
            conversation=str(fields.get("conversation", "")),
        )
        if "shouldtrigger" in fields and "relevant" not in fields:
            return _as_trigger_test(query, fields["shouldtrigger"], fields["skill"])
        relevant = fields.get("relevant", fields.get("expected"))
        return query._replace(relevant=_slugs(relevant, place, slugs))
    except values.BadValue as error:
        raise CatalogError(f"{place}: a value {error}; write it as {_EXAMPLE}") from None


def _slugs(given: object, place: str, known: Container[str]) -> tuple[str, ...]:
    if isinstance(given, str) and given not in known:
        given = parse_json(given, place) if given.startswith("[") else re.split(r"[,;|\n]", given)
    listed = (slug.strip() for slug in values.labels([] if given is None else given))
    return tuple(dict.fromkeys(filter(None, listed)))


def _as_trigger_test(query: Labelled, given: object, skill: object) -> Labelled:
    should_trigger = cells.flag(given)
    if not isinstance(should_trigger, bool):
        raise CatalogError(
            f"{query.place}: 'should_trigger' must be true or false, not {describe(given)}"
        )
    if skill is None:
        raise CatalogError(
            f"{query.place}: 'should_trigger' does not say of which skill; keep the file in the "
            "skill's folder, give it a 'skill', or add --skill SLUG"
        )
    slug = values.label(skill)
    return query._replace(relevant=(slug,)) if should_trigger else query._replace(unwanted=slug)


def _near_misses(records: list[QueryRecord]) -> Iterator[str]:
    """Other keys are the author's own remarks, but one that looks like an option gets a word."""
    options = {k: v for k, v in _NAMES.items() if v.partition(".")[0] in OPTION_NAMES} | _FLAG_NAMES
    for key in dict.fromkeys(key for record in records for key, _ in _pairs(record)):
        near = [] if _name_of(key) else get_close_matches(fold(key[:60]), options, 1, cutoff=0.8)
        if near:
            meant = options[near[0]].rpartition(".")[2]
            yield f"{describe(key)} is not read. If it is the route option, call it {meant!r}."
