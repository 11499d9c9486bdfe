"""The records of a queries file: JSON Lines, a JSON list, a table, or a log of real use."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from router.basics.errors import CatalogError
from router.catalog.files import parse_json
from router.catalog.readers import tables
from router.catalog.readers.spelling import fold
from router.evaluation.usage import LogFile, labels_from_use
from router.text.display import counted

# Folded, and the usual name first.
PROBLEM_KEYS = ("problem", "query", "question", "prompt")
LABEL_KEYS = ("relevant", "expected", "shouldtrigger")
SKILL_KEYS = ("skill", "skillname")

_NEEDED = ("problem", "relevant")
_COLUMNS = dict.fromkeys(PROBLEM_KEYS, "problem") | dict.fromkeys(LABEL_KEYS, "relevant")
_OPENS_JSON = re.compile(r'^[ \t]*(?:\[ *)?(?:\{ *"|[\[{] *$)', re.MULTILINE)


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
    header = _header(text, origin)
    for number, cells in tables.records_below(text, header, origin):
        place, columns = f"{origin}: line {number}", header.columns
        if any(cells[len(columns) :]) or any(columns[len(cells) :]):
            raise CatalogError(
                f"{place} has {counted(len(cells), 'cell')} under {len(columns)} headings; "
                f"fill each column, and quote text that holds {header.separator!r}"
            )
        if tables.is_total(cells):
            raise CatalogError(f"{place} looks like a total and not a problem; remove it")
        yield QueryRecord(place, list(zip(columns, cells, strict=False)), is_row=True)


def _header(text: str, origin: str) -> tables.Header:
    header = tables.find_header(text, lambda cell: _COLUMNS.get(fold(cell)), _NEEDED)
    if header and header.known_columns == len(_NEEDED):
        return header
    if opening := _OPENS_JSON.search(text):
        line = text.count("\n", 0, opening.start()) + 1
        raise CatalogError(f"{origin} has other text before the JSON on line {line}; remove it")
    fault = "header of 'problem' and 'relevant', and is not JSON Lines"
    if header:
        (lacking,) = {*_NEEDED} - {_COLUMNS.get(fold(cell)) for cell in header.columns}
        fault = f"{lacking!r} column in the header on line {header.line}"
    raise CatalogError(f"{origin} has no {fault}; add one")
