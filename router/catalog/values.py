"""Checks for single values. Each returns the clean value or raises `BadValue`."""

import math
import re
from collections.abc import Mapping
from datetime import date, datetime, timedelta, timezone
from typing import Any

from router.basics.errors import describe
from router.basics.limits import MAX_NESTING
from router.catalog.parts import SCOPE_KEYS
from router.text.patterns import lazy_pattern

# Python 3.10's `fromisoformat` reads fewer spellings than 3.11's, so neither is used.
_ISO_MOMENT = lazy_pattern(
    r"(\d{4})-(\d\d)-(\d\d)(?:[Tt ](\d\d):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?"
    r" ?(?:[Zz]|([+-])(\d\d):?(\d\d)?)?)?"
)
_SCOPE_SPELLINGS = {key.replace("_", ""): key for key in SCOPE_KEYS}


class BadValue(Exception):
    """What is wrong with a value; the caller adds where it stands."""

    def __init__(self, wanted: str, value: object) -> None:
        super().__init__(f"must be {wanted}, not {describe(value)}")


def text(value: object) -> str:
    if isinstance(value, str):
        return value
    raise BadValue("text in quotes", value)


def label(value: object) -> str:
    """Text, or a whole number used as a name (an id, an error code)."""
    if isinstance(value, int) and not isinstance(value, bool) and value.bit_length() <= 128:
        return str(value)
    return text(value)


def items(value: object) -> list[Any] | tuple[Any, ...]:
    """A list; a single item where a list belongs is that one item."""
    if isinstance(value, (list, tuple)):
        return value
    if isinstance(value, (str, dict)):
        return [value] if value else []
    raise BadValue("a list", value)


def labels(value: object) -> tuple[str, ...]:
    found = tuple(items(value))
    for item in found:
        if type(item) is not str:
            try:
                return tuple(map(label, found))
            except BadValue:
                raise BadValue("a list of texts; each item must be text", item) from None
    return found


def mapping(value: object) -> Mapping[str, Any]:
    if isinstance(value, (dict, Mapping)):
        return value
    raise BadValue("an object of names and values", value)


def flag(value: object) -> bool:
    if isinstance(value, bool):
        return value
    raise BadValue("true or false, without quotes", value)


def number(value: object) -> float:
    if isinstance(value, int) and not isinstance(value, bool) and value.bit_length() <= 128:
        return value
    if isinstance(value, float) and math.isfinite(value):
        return value
    raise BadValue("a number", value)


def count(value: object) -> int:
    if isinstance(value, int) and not isinstance(value, bool) and 0 <= value < 2**63:
        return value
    raise BadValue("a whole number, 0 or more", value)


def moment(value: object) -> datetime:
    """An ISO date or time, in UTC. One without a zone is taken as UTC."""
    found = None
    if isinstance(value, (str, date)):
        found = _ISO_MOMENT.fullmatch(
            value.strip() if isinstance(value, str) else value.isoformat()
        )
    if found:
        year, month, day, hour, minute, second = (int(part or 0) for part in found.groups()[:6])
        offset = timedelta(hours=int(found[8] or 0), minutes=int(found[9] or 0))
        try:
            local = datetime(year, month, day, hour, minute, second, tzinfo=timezone.utc)
            return local + offset if found[7] == "-" else local - offset
        except (ValueError, OverflowError):
            pass
    raise BadValue("an ISO date such as 2025-03-31 or 2025-03-31T14:00:00Z", value)


def scope_key(key: str) -> str:
    """One spelling for a scope key: `assetId` must bind as `asset_id` does, or a card leaks."""
    folded = key.strip().casefold()
    return _SCOPE_SPELLINGS.get(re.sub("[-_ ]", "", folded), folded)


def scope(value: object) -> dict[str, str]:
    found: dict[str, str] = {}
    for key, tag in mapping(value).items():
        if tag is None or tag == "":
            continue
        try:
            name = scope_key(text(key))
            tag = str(tag).lower() if isinstance(tag, bool) else label(tag).strip()
        except BadValue:
            raise BadValue(f"an object of texts; {describe(key)} must be one text", tag) from None
        if found.setdefault(name, tag) != tag:
            raise BadValue(f"an object that gives {name!r} once; keep {found[name]!r}", tag)
    return found


def plain_copy(value: Any, depth: int = 1) -> Any:
    """A deep copy of JSON-like data, so that later changes by the caller cannot reach it."""
    if type(value) is str or value is None:
        return value
    if isinstance(value, (list, tuple, dict, Mapping)):
        if depth > MAX_NESTING:
            raise BadValue(f"nested at most {MAX_NESTING} levels deep", "deeper")
        if isinstance(value, (list, tuple)):
            return [plain_copy(item, depth + 1) for item in value]
        return {label(key): plain_copy(item, depth + 1) for key, item in value.items()}
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, (str, int)) or (isinstance(value, float) and math.isfinite(value)):
        return value
    raise BadValue("JSON data (text, finite numbers, lists and objects)", value)
