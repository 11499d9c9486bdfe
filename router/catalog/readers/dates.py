"""Dates as people and spreadsheets write them, to ISO. One that can be read two ways is refused."""

import re
from collections.abc import Iterable

from router.basics.errors import CatalogError, describe
from router.catalog import values

DATE_FIELDS = ("created", "updated", "last_seen")

_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {
    name[:length]: number for number, name in enumerate(_MONTHS.split(), 1) for length in (3, 4, 9)
}
_WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? +")
_TIME = re.compile(
    r"(?:t|,? +(?:at +)?)(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)? ?(am|pm)? ?(?:z|utc|gmt)?"
    r"([+-]\d\d(?::?\d\d)?)?$"
)
_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/.年] ?(\d\d?)[-/.月] ?(\d\d?)[.日]?|(\d\d)(\d\d))")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4})")
_DAY_AND_NAME = re.compile(r"(\d\d?)(?:st|nd|rd|th|\.)?[- /]([a-z]+)\.?,?[- /](\d{4}|\d\d)")
_NAME_AND_DAY = re.compile(r"([a-z]+)\.?[- ](\d\d?)(?:st|nd|rd|th)?,?[- ](\d{4})")
_SERIAL = re.compile(r"\d{5}([.,]\d+)?")
_LONGEST = 60


def iso_date(text: str, day_first: bool | None = None) -> str:
    """The date, with its time if it has one. `day_first` settles 01/02/2024."""
    if _is_iso(text):
        return text
    if _SERIAL.fullmatch(text):
        raise CatalogError(
            f"{describe(text)} is a spreadsheet's day count, whose first day is not known; "
            "format the column as a date"
        )
    day, time = _day_and_time(text)
    parts = _year_month_day(day, day_first)
    iso = "{:04}-{:02}-{:02}".format(*parts) + time if parts else ""
    if not _is_iso(iso):
        raise CatalogError(f"{describe(text)} is no date that can be read; write it as 2025-03-31")
    return iso


def puts_day_first(texts: Iterable[object]) -> bool | None:
    """The order that a file's unambiguous dates, such as 31/03/2025, agree on."""
    matches = (_YEAR_LAST.fullmatch(_day_and_time(t)[0]) for t in texts if isinstance(t, str))
    orders = {int(m[1]) > 12 for m in matches if m and (int(m[1]) > 12) != (int(m[3]) > 12)}
    return orders.pop() if len(orders) == 1 else None


def _is_iso(text: str) -> bool:
    try:
        return bool(values.moment(text))
    except values.BadValue:
        return False


def _day_and_time(text: str) -> tuple[str, str]:
    day = _WEEKDAY.sub("", " ".join(text.lower().split())[:_LONGEST])
    found = _TIME.search(day)
    if not found:
        return day, ""
    hour = int(found[1])
    if found[4] and hour <= 12:
        hour = hour % 12 + (12 if found[4] == "pm" else 0)
    return day[: found.start()], f"T{hour:02}:{found[2]}:{found[3] or '00'}{found[5] or 'Z'}"


def _year_month_day(day: str, day_first: bool | None) -> tuple[int, ...] | None:
    if found := _YEAR_FIRST.fullmatch(day):
        return tuple(int(part) for part in found.groups() if part)
    if found := _DAY_AND_NAME.fullmatch(day):
        # Two digits are how spreadsheets write a year here: 31-Mar-25.
        year = int(found[3]) + (2000 if len(found[3]) == 2 else 0)
        return year, _MONTH_NUMBERS.get(found[2], 0), int(found[1])
    if found := _NAME_AND_DAY.fullmatch(day):
        return int(found[3]), _MONTH_NUMBERS.get(found[1], 0), int(found[2])
    if found := _YEAR_LAST.fullmatch(day):
        first, second, year = int(found[1]), int(found[3]), int(found[4])
        if max(first, second) > 12 or first == second:
            day_first = first > 12
        elif day_first is None and found[2] == ".":
            day_first = True
        elif day_first is None:
            raise CatalogError(
                f"{describe(day)} is ambiguous, since the day or the month could come first; "
                f"write {year}-{second:02}-{first:02} or {year}-{first:02}-{second:02}"
            )
        return (year, second, first) if day_first else (year, first, second)
    return None
