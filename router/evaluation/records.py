"""The records of a queries file: JSON Lines, a JSON list, a table, or a log of real use."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from router.basics.errors import CatalogError
from router.catalog.files import parse_json
from router.catalog.readers.spelling import fold
from router.evaluation.usage import LogFile, labels_from_use
from router.text.display import counted

# Folded, and the usual name first.
PROBLEM_KEYS = ("problem", "query", "question", "prompt")
LABEL_KEYS = ("relevant", "expected", "shouldtrigger")
SKILL_KEYS = ("skill", "skillname")

_SEPARATORS = ",;\t|"
_LINES_SEARCHED = 30
_OPENS_JSON = re.compile(r'\s*(?:\[\s*)?(?:\{\s*"|[\[{]\s*$)')
_TOTAL = re.compile(r"(grand |sub)?totals?:?[\d\W]*", re.IGNORECASE)


class QueryRecord(NamedTuple):
    """`value` is an object's data, or a table row as pairs of heading and cell."""

    place: str
    value: Any
    is_row: bool = False
    is_from_use: bool = False


def read_records(text: str, origin: str) -> Iterator[QueryRecord]:
    start = text.lstrip()[:1]
    if not start:
        return iter(())
    if start == "[":
        return _items(parse_json(text, origin), origin, {})
    return _objects(text, origin) if start == "{" else _rows(text, origin)


def log_records(log: LogFile, origin: str, warn: Callable[[str], object]) -> list[QueryRecord]:
    """A log's prompts. A label that someone wrote on a line holds over what the agent used."""
    inferred = dict(labels_from_use(log))
    lines: dict[int, Any] = {
        event.line: {"id": event.line, **event.fields}
        for event in log.events
        if "problem" in event.fields and (event.kind == "prompt" or _has_label(event.fields))
    }
    skipped = []
    for number, text in log.foreign.items():
        with suppress(ValueError, RecursionError):
            if isinstance(added := json.loads(text), dict) and _has_label(added):
                lines[number] = {"id": number, **added}
        skipped += [number] * (number not in lines)
    if not lines:
        raise CatalogError(f"{origin} holds no prompts to route; log without --no-prompts")
    if skipped:
        count = counted(len(skipped), "line")
        warn(f"{origin}: line {skipped[0]} is torn or not the log's; skipped {count} in all.")
    return [
        QueryRecord(f"{origin}: line {number}", inferred[number] | line, is_from_use=True)
        if number in inferred and not _has_label(line)
        else QueryRecord(f"{origin}: line {number}", line)
        for number, line in sorted(lines.items())
    ]


def _has_label(fields: Mapping[str, Any]) -> bool:
    return any(fold(key) in LABEL_KEYS for key in fields)


def _items(listed: list[Any], origin: str, shared: dict[str, Any]) -> Iterator[QueryRecord]:
    for number, item in enumerate(listed, 1):
        yield QueryRecord(
            f"{origin}: item {number}", shared | item if isinstance(item, dict) else item
        )


def _objects(text: str, origin: str) -> Iterator[QueryRecord]:
    lines = [(n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    if len(lines) > 1 and lines[0][1].rstrip(", \t").endswith("}"):
        for number, line in lines:
            yield QueryRecord(f"{origin}: line {number}", parse_json(line, origin, number))
        return
    whole = parse_json(text, origin)
    lists = [v for v in whole.values() if isinstance(v, list) and v and isinstance(v[0], dict)]
    if lists and not any(fold(key) in PROBLEM_KEYS for key in whole):
        skill = {key: value for key, value in whole.items() if fold(key) in SKILL_KEYS}
        yield from _items([item for listed in lists for item in listed], origin, skill)
    else:
        yield QueryRecord(f"{origin}: line {lines[0][0]}", whole)


def _rows(text: str, origin: str) -> Iterator[QueryRecord]:
    header_line, separator = _find_header(text, origin)
    lines = islice(io.StringIO(text), header_line - 1, None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        columns = [cell.strip() for cell in next(reader)]
        for row in reader:
            cells = [cell.strip() for cell in row]
            place = f"{origin}: line {header_line - 1 + reader.line_num}"
            if not any(cells) or cells == columns:
                continue
            if any(cells[len(columns) :]) or any(columns[len(cells) :]):
                raise CatalogError(
                    f"{place} has {counted(len(cells), 'cell')} under {len(columns)} headings; "
                    f"fill each column, and quote text that holds {separator!r}"
                )
            if _TOTAL.fullmatch(" ".join(cells).strip()):
                raise CatalogError(f"{place} looks like a total and not a problem; remove it")
            yield QueryRecord(place, list(zip(columns, cells, strict=False)), is_row=True)
    except csv.Error as error:
        line = header_line - 1 + reader.line_num
        raise CatalogError(
            f"{origin}: line {line} is not valid CSV ({error}); check its quotes"
        ) from None


def _find_header(text: str, origin: str) -> tuple[int, str]:
    fault = "no header of 'problem' and 'relevant', and is not JSON Lines; add one"
    for number, line in enumerate(islice(io.StringIO(text), _LINES_SEARCHED), 1):
        if _OPENS_JSON.match(line):
            raise CatalogError(
                f"{origin} has other text before the JSON on line {number}; remove it"
            )
        for separator in _SEPARATORS:
            cells = set(map(fold, line.split(separator)))
            lacking = [keys[0] for keys in (PROBLEM_KEYS, LABEL_KEYS) if cells.isdisjoint(keys)]
            if not lacking:
                return number, separator
            if len(lacking) == 1:
                fault = f"no {lacking[0]!r} column in the header on line {number}; add one"
    raise CatalogError(f"{origin} has {fault}")
