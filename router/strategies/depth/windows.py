"""The stretch of time that a question asks about."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta, timezone
from typing import NamedTuple

from router.text.display import one_line

EARLIEST = datetime.min.replace(tzinfo=timezone.utc)
LATEST = datetime.max.replace(tzinfo=timezone.utc)

_MONTHS = "january february march april may june july august september october november december"
_MONTH = "|".join([*_MONTHS.split(), "sept", *(name[:3] for name in _MONTHS.split())])
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve".split()
_ORDINALS = ("first", "second", "third", "fourth")
_MONTHS_IN = {"month": 1, "quarter": 3, "half": 6, "year": 12}
_HOURS_IN = {"hour": 1, "day": 24, "week": 168}
_YEAR = "(?:19|20)[0-9]{2}"
_UNIT = "hour|day|week|month|quarter|year"
_PERIOD = re.compile(
    rf"""(?<![\w.])(?:
      (?P<iso>{_YEAR}[-/][01][0-9](?:[-/][0-3][0-9])?)(?:t[0-9:]{{5,8}}z?)?
    | (?:(?P<year_first>{_YEAR})[-\ ]?)?
      (?P<part>q[1-4]|h[12]|(?:{"|".join(_ORDINALS)})\ quarter|(?:first|second)\ half)
      (?:(?:\ of\ |[-/\ ])?(?P<year_last>{_YEAR}))?
    | (?:(?P<day_first>[0-3]?[0-9])(?:st|nd|rd|th)?\ )?(?P<month>{_MONTH})
      (?:\ (?P<day_last>[0-3]?[0-9])(?:st|nd|rd|th)?(?![0-9]))?(?:(?:,|\ of)?\ (?P<of>{_YEAR}))?
    | (?:last|past|previous)\ (?P<count>[0-9]{{1,4}}|few|{"|".join(_NUMBERS)})\ (?P<units>{_UNIT})s?
    | (?P<which>this|last|past|previous)\ (?P<unit>{_UNIT})
    | (?P<day>today|yesterday)
    | (?P<year>{_YEAR})
    )(?!\w|\.[0-9])""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_PREPOSITIONS = frozenset(
    "across after before between during for from in of on over since through throughout until "
    "within".split()
)
_FILLERS = frozenset("the early mid late".split())
_JOINS = frozenset("- – — .. and or through thru till to until versus vs".split())


class Window(NamedTuple):
    """From `start` up to but not including `end`. A span is a stretch, not one named period."""

    start: datetime
    end: datetime
    text: str
    is_span: bool


def find_window(line: str, now: datetime) -> tuple[Window | None, str]:
    """The window in a single-spaced line, and the line without it."""
    periods = _periods(line, now)
    # "Q3 to Q4 2024": a period without a year takes that of the next that has one, or the last.
    years = [year for year in (_stated_year(found) for _, _, found in periods) if year]
    ranges: list[tuple[datetime, datetime]] = []
    for _, _, found in periods:
        if _stated_year(found) and len(years) > 1:
            years.pop(0)
        try:
            ranges.append(_range(found, _stated_year(found) or (years[0] if years else 0), now))
        except (ValueError, OverflowError):
            return None, line
    if not ranges:
        return None, line
    _unwrap(ranges, [found for _, _, found in periods])
    start, end = min(first for first, _ in ranges), max(last for _, last in ranges)
    preposition, first = periods[0][1], periods[0][2]
    is_span = (
        len(ranges) > 1 or bool(first["count"]) or preposition in ("across", "over", "throughout")
    )
    if len(ranges) == 1 and preposition in ("since", "after"):
        start, end, is_span = start if preposition == "since" else end, LATEST, True
    elif len(ranges) == 1 and preposition in ("before", "until"):
        start, end, is_span = EARLIEST, start if preposition == "before" else end, True
    cuts = [0, *(edge for at, _, found in periods for edge in (at, found.end())), len(line)]
    rest = [line[a:b] for a, b in zip(cuts[::2], cuts[1::2], strict=True)]
    text = one_line(line[periods[0][0] : periods[-1][2].end()], 80)
    # "since" is also a cue, so it stays.
    return Window(start, end, text, is_span), " ".join([*rest, "since" * (preposition == "since")])


def _periods(line: str, now: datetime) -> list[tuple[int, str, re.Match[str]]]:
    """Each period, with where the words that introduce it begin, and the first of those words."""
    periods: list[tuple[int, str, re.Match[str]]] = []
    matches = list(_PERIOD.finditer(line))
    for number, found in enumerate(matches):
        previous_end = matches[number - 1].end() if number else 0
        at, preposition = _preposition(line, previous_end, found.start())
        follows = bool(periods) and periods[-1][2].end() == previous_end
        is_joined = follows and preposition in _JOINS and not line[previous_end:at].strip()
        following = matches[number + 1].start() if number + 1 < len(matches) else found.end()
        opens_range = line[found.end() : following].strip().lower() in _JOINS - {"and", "or"}
        if found["year"] and int(found["year"]) > now.year + 1:
            continue
        # Alone, "may", "2000" and "h1" are more often something else.
        is_bare = found["year"] or found[0].lower() in ("h1", "h2", *_MONTH.split("|"))
        if preposition in _PREPOSITIONS or is_joined:
            periods.append((at, preposition, found))
        elif not is_bare or opens_range:
            periods.append((found.start(), "", found))
    return periods


def _preposition(line: str, floor: int, start: int) -> tuple[int, str]:
    """The word before a period, looking past "the" or "late", and where it begins."""
    before = line[max(floor, start - 40) : start]
    at = start - len(before)
    for word in reversed(list(re.finditer(r"[A-Za-z]+|[^\sA-Za-z]+", before.removesuffix("mid-")))):
        if word[0].lower() not in _FILLERS:
            return at + word.start(), word[0].lower()
    return start, ""


def _stated_year(found: re.Match[str]) -> int:
    year = found["iso"] or found["year_first"] or found["year_last"] or found["of"] or found["year"]
    return int(year[:4]) if year else 0


def _range(found: re.Match[str], year: int, now: datetime) -> tuple[datetime, datetime]:
    if found["count"] or found["which"] or found["day"]:
        return _relative(found, now)
    month, length, day = 1, 12, 0
    if found["iso"]:
        month, length, day = int(found["iso"][5:7]), 1, int(found["iso"][8:] or 0)
    elif found["month"]:
        month = [name[:3] for name in _MONTHS.split()].index(found["month"][:3].lower()) + 1
        length, day = 1, int(found["day_first"] or found["day_last"] or 0)
    elif found["part"]:
        first, _, unit = found["part"].lower().partition(" ")
        length = 6 if unit == "half" or first[0] == "h" else 3
        month = (_ORDINALS.index(first) if unit else int(first[1]) - 1) * length + 1
    year = year or now.year - ((month, day) > (now.month, now.day))
    start = datetime(year, month, day or 1, tzinfo=timezone.utc)
    return start, start + timedelta(days=1) if day else _months_on(start, length)


def _relative(found: re.Match[str], now: datetime) -> tuple[datetime, datetime]:
    today = now.replace(hour=0, minute=0, second=0)
    unit = (found["units"] or found["unit"] or "day").lower()
    which = (found["which"] or found["day"] or "past").lower()
    if which == "past" or unit == "hour":
        count = (found["count"] or "1").lower().replace("few", "3")
        start = _shifted(now, unit, -int(count) if count.isdigit() else -1 - _NUMBERS.index(count))
        return start, today + timedelta(days=1)
    if unit in _MONTHS_IN:
        start = today.replace(day=1, month=now.month - (now.month - 1) % _MONTHS_IN[unit])
    else:
        start = today - timedelta(days=today.weekday() if unit == "week" else 0)
    start = _shifted(start, unit, 0 if which in ("this", "today") else -1)
    return start, _shifted(start, unit, 1)


def _unwrap(ranges: list[tuple[datetime, datetime]], found: Sequence[re.Match[str]]) -> None:
    """In "November to February 2025", November is that of the year before."""
    if len(ranges) == 2 and ranges[0][0] > ranges[1][0]:
        for side, months in ((0, -12), (1, 12)):
            if (found[side]["month"] or found[side]["part"]) and not _stated_year(found[side]):
                start, end = ranges[side]
                ranges[side] = _months_on(start, months), _months_on(end, months)
                return


def _shifted(moment: datetime, unit: str, count: int) -> datetime:
    if unit in _HOURS_IN:
        return moment + timedelta(hours=count * _HOURS_IN[unit])
    return _months_on(moment, count * _MONTHS_IN[unit])


def _months_on(moment: datetime, months: int) -> datetime:
    """The same day some months on; one that the month lacks runs over into the next."""
    year, month = divmod(moment.year * 12 + moment.month - 1 + months, 12)
    return moment.replace(year=year, month=month + 1, day=1) + timedelta(days=moment.day - 1)
