"""Dates as people and spreadsheets write them, to ISO. One that can be read two ways is refused."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime

from router.basics.errors import CatalogError, describe
from router.catalog import values

DATE_FIELDS = ("created", "updated", "last_seen")

_DAY_FIRST, _MONTH_FIRST = "%d %m %Y", "%m %d %Y"
_IN_FIGURES = ("%Y %m %d", _DAY_FIRST, _MONTH_FIRST)
_WITH_MONTH_NAME = ("%d %b %Y", "%b %d %Y", "%d %b %y")
_PARTS = re.compile(
    r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\W+)?(?P<day>.*?)"
    r"(?:(?:t|,? (?:at )?)(?P<hour>\d+)(?P<minute>:\d+)(?P<second>:\d+)?(?:[.,]\d+)?"
    r" ?(?P<half>[ap]m)? ?(?:z|utc|gmt)?(?P<zone>[-+][\d:]+)?)?"
)
# Separators, an ordinal's ending, and what follows a month's third letter.
_FILLING = re.compile(r"[-/.,年月日]|(?<=\d)(?:st|nd|rd|th)|(?<=[a-z]{3})[a-z]+")


def iso_date(text: str, day_first: bool | None = None) -> str:
    """The date, with its time if it has one. `day_first` settles 01/02/2024."""
    with suppress(values.BadValue):
        values.moment(text)
        return text
    if re.fullmatch(r"\d{5}([.,]\d+)?", text):
        raise CatalogError(
            f"{describe(text)} is a spreadsheet's day count, whose first day is not known; "
            "format the column as a date"
        )
    found = _readings(text)
    if len(set(found.values())) > 1:
        if day_first is None and not re.search(r"\d\. ?\d+\.", text):
            raise CatalogError(
                f"{describe(text)} is ambiguous, since the day or the month could come first; "
                f"write {' or '.join(found.values())}"
            )
        return found[_MONTH_FIRST if day_first is False else _DAY_FIRST]
    for iso in found.values():
        return iso
    raise CatalogError(f"{describe(text)} is no date that can be read; write it as 2025-03-31")


def puts_day_first(texts: Iterable[object]) -> bool | None:
    """The order that a file's unambiguous dates, such as 31/03/2025, agree on."""
    others = {text for text in texts if isinstance(text, str) and not text[:4].isdigit()}
    orders = {tuple(_readings(text)) for text in others} & {(_DAY_FIRST,), (_MONTH_FIRST,)}
    return (_DAY_FIRST,) in orders if len(orders) == 1 else None


def _readings(text: str) -> dict[str, str]:
    """The text in ISO, by each of the formats that reads it."""
    parts = _PARTS.fullmatch(" ".join(text.lower().split())[:60])
    assert parts
    day = _FILLING.sub(" ", re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1 \2 \3", parts["day"])).strip()
    time, clock = "", ""
    if parts["hour"]:
        half = parts["half"] if 0 < int(parts["hour"]) <= 12 else None
        time = f" {parts['hour']}{parts['minute']}{parts['second'] or ':0'}{half or ''}"
        clock = " %I:%M:%S%p" if half else " %H:%M:%S"
    found = {}
    for spelling in _WITH_MONTH_NAME if day.islower() else _IN_FIGURES:
        with suppress(ValueError, values.BadValue):
            iso = datetime.strptime(day + time, spelling + clock).isoformat()
            iso = iso + (parts["zone"] or "Z") if time else iso[:10]
            values.moment(iso)
            found[spelling] = iso
    return found
