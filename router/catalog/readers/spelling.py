"""Keys as people write them: `Display Name`, `displayName` and `display_name` are one key."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from router.basics.errors import CatalogError, describe
from router.catalog.parsing import ENTRY_FIELDS
from router.catalog.parts import Link, Note, Pointer, Routing
from router.catalog.readers.dates import DATE_FIELDS, iso_date, puts_day_first

_SEPARATORS = re.compile(r"[\W_]+")


def fold(key: str) -> str:
    return _SEPARATORS.sub("", key.casefold())


def by_fold(keys: Iterable[str]) -> dict[str, str]:
    return {fold(key): key for key in keys}


def respelled(value: Any, spellings: dict[str, str]) -> Any:
    """An object, or each object in a list, with the known keys in their usual spelling."""
    if isinstance(value, list):
        return [respelled(item, spellings) if isinstance(item, dict) else item for item in value]
    if not isinstance(value, dict):
        return value
    found: dict[str, Any] = {}
    for key, item in value.items():
        usual = spellings.get(fold(key)) or str(key)
        if usual in found and found[usual] != item:
            raise CatalogError(f"{usual!r} is given twice, once as {describe(key)}; keep one")
        found[usual] = item
    return found


_TOP = by_fold(("entries", "annexes", "strategy", "synonyms", "format_version"))
_ENTRY = by_fold(ENTRY_FIELDS)
_INNER = by_fold((*Routing._fields, *Pointer._fields, *Note._fields, *Link._fields, "routing"))


def respelled_field(name: str, value: Any) -> Any:
    """A field's value with the keys inside it respelled, where those are the catalog's own."""
    if name not in ("routing", "routing_summary", "open_first", "notes", "links"):
        return value
    value = respelled(value, _INNER)
    for item in value if isinstance(value, list) else [value]:
        if isinstance(item, dict) and "routing" in item:
            item["routing"] = respelled(item["routing"], _INNER)
    return value


def respelled_catalog(data: Any, origin: str) -> Any:
    """Catalog JSON with its keys, dates and whole numbers in their usual spelling."""
    if not isinstance(data, dict):
        return data
    with _naming(origin):
        data = respelled(data, _TOP)
    listed = data.get("entries", data.get("annexes"))
    entries = {}
    for index, raw in enumerate(listed if isinstance(listed, list) else ()):
        if isinstance(raw, dict):
            place = f"{origin}: entry {index + 1}"
            with _naming(place):
                fields = respelled(raw, _ENTRY).items()
                listed[index] = entries[place] = {k: respelled_field(k, v) for k, v in fields}
    day_first = puts_day_first(entry.get(key) for entry in entries.values() for key in DATE_FIELDS)
    for place, entry in entries.items():
        for key, value in entry.items():
            if key in DATE_FIELDS and isinstance(value, str):
                with _naming(f"{place} ({describe(entry.get('slug'))}): field {key!r}"):
                    entry[key] = iso_date(value, day_first)
            elif isinstance(value, float) and value.is_integer():
                entry[key] = int(value)
    return data


@contextmanager
def _naming(place: str) -> Iterator[None]:
    try:
        yield
    except CatalogError as error:
        raise CatalogError(f"{place}: {error}") from None
