"""A row an entry, from a table or from JSON Lines."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from router.basics.errors import CatalogError, describe
from router.basics.limits import MAX_ENTRIES
from router.catalog.files import parse_json
from router.catalog.readers.dates import DATE_FIELDS, puts_day_first
from router.catalog.readers.fields import build_entry, field_for, gather, near_field
from router.catalog.readers.reading import DOUBTFUL, Reading
from router.catalog.readers.tools import add_tool, is_tool, read_tools

# Where a row stands, and its columns with their values.
Cells = tuple[str, list[tuple[str, Any]]]

NAME_FIELDS = ("slug", "id", "name", "title", "display_name")
_ROUTING_FIELDS = frozenset(
    "when_to_use problem_spaces routing routing_summary open_first globs pinned supersedes".split()
)
_FIGURE = re.compile(r"[-+$€£]? ?\d[\d.,]* ?[%€]?")
_ROWS_SAMPLED = 100
_MOST_COLUMN_WARNINGS = 50


def read_json_lines(text: str, reading: Reading) -> None:
    rows: list[Cells] = []
    listed = list(_json_values(text, reading))
    # Replies that were saved a line each are the pages of one list.
    replies = [data for _, data in listed if isinstance(data, dict) and not _is_row(data)]
    are_pages = len(replies) == len(listed) and not any(map(is_tool, replies))
    if are_pages and read_tools(replies, reading):
        return None
    for place, data in listed:
        if not isinstance(data, dict):
            reading.reject(CatalogError(f"{place} holds {describe(data)}; write an object there"))
        elif is_tool(data):
            add_tool(data, place, reading)
        else:
            rows.append((place, list(data.items())))
    columns = {key for _, row in rows for key, _ in row}
    if not reading.entries:
        check_columns(columns, reading)
    if rows and not any(field_for(key) in NAME_FIELDS for key in columns):
        return refuse_nameless(reading)
    return read_rows(rows, reading, "jsonl")


def _is_row(data: dict[str, Any]) -> bool:
    return any(field_for(key) in NAME_FIELDS and field_for(key) != "id" for key in data)


def check_columns(columns: Iterable[str], reading: Reading) -> None:
    """Doubt rows in a folder that have no text to route by, or are mostly about other things."""
    fields = [field_for(column) or near_field(column) for column in columns if column]
    has_text = "description" in fields or "body" in fields
    is_mostly_ours = 2 * fields.count(None) <= len(fields)
    is_ours = (has_text and is_mostly_ours) or not _ROUTING_FIELDS.isdisjoint(fields)
    if not is_ours:
        _doubt("its columns are not those of entries, such as a name and a description", reading)


def _check_figures(rows: Sequence[Cells], reading: Reading) -> None:
    """Products have a description too, but also a price; and messages only a number for a name."""
    is_numeric: dict[str, bool] = {}
    for key, value in (pair for _, row in rows[:_ROWS_SAMPLED] for pair in row):
        if value not in (None, ""):
            is_numeric[key] = is_numeric.get(key, True) and bool(_FIGURE.fullmatch(str(value)))
    fields = {field_for(key) for key, numeric in is_numeric.items() if not numeric}
    marks = _ROUTING_FIELDS | {"slug", "tags", "kind", "severity", "codes"}
    if marks.isdisjoint(map(field_for, is_numeric)):
        if figure := next((k for k in is_numeric if is_numeric[k] and not field_for(k)), None):
            _doubt(f"its column {describe(figure)} holds figures, as other data does", reading)
        elif rows and fields.isdisjoint((*NAME_FIELDS, "description")):
            _doubt("its rows have neither names nor descriptions", reading)


def _doubt(reason: str, reading: Reading) -> None:
    if not reading.file.is_named and all(notice.code != DOUBTFUL for notice in reading.notices):
        reading.note("info", DOUBTFUL, reason, "If its rows are entries, name it as a source.")


def _json_values(text: str, reading: Reading) -> Iterator[tuple[str, Any]]:
    path = reading.file.path
    if re.match(r"\s*\[\s*\{", text):
        # Exporters often write one array under this file name.
        yield from ((f"item {n}", item) for n, item in enumerate(parse_json(text, path), 1))
        return
    for number, line in enumerate(text.split("\n"), 1):
        try:
            if line.strip():
                yield f"line {number}", parse_json(line, path, number)
        except CatalogError as error:
            reading.reject(error)


def refuse_nameless(reading: Reading) -> None:
    """Rows without names are an error in a file that was named, and other data in a folder."""
    reason = "no column is headed slug, id, name or title"
    if reading.file.is_named:
        raise CatalogError(f"{reading.file.path}: {reason}; add one that names each entry")
    reading.pass_over_as_data(reason, "Add one, if the rows are entries.")


def read_rows(rows: Sequence[Cells], reading: Reading, source_kind: str) -> None:
    path = reading.file.path
    if len(rows) > MAX_ENTRIES:
        raise CatalogError(f"{path}: a catalog holds at most {MAX_ENTRIES:,} entries; split it")
    if not reading.entries:
        _check_figures(rows, reading)
    columns = dict.fromkeys(key for _, row in rows for key, _ in row)
    for key in [key for key in columns if not field_for(key)][:_MOST_COLUMN_WARNINGS]:
        near = near_field(key)
        remedy = f"Did you mean {near!r}?" if near else "Name it 'body' or 'tags' to search it."
        reading.warn("unknown-field", f"the column {describe(key)} is kept but never read", remedy)
    dated = {key for key in columns if field_for(key) in DATE_FIELDS}
    day_first = puts_day_first(value for _, row in rows for key, value in row if key in dated)
    for where, row in rows:
        place = f"{path}: {where}"
        try:
            fields = gather(row, reading, place, day_first)
            names = [fields[key] for key in NAME_FIELDS if key in fields]
            if not names:
                raise CatalogError(f"{place} has no slug, id, name or title; give it one")
            titles = (fields.get("title"), fields.get("name"))
            defaults = {
                "slug": names[0],
                "display_name": next((t for t in titles if t and t != names[0]), None),
                "kind": fields.get("type"),
                "source_kind": source_kind,
                "path": path,
            }
            reading.entries.append(build_entry(defaults | fields, reading, place))
        except CatalogError as error:
            reading.reject(error)
