"""CSV and TSV as spreadsheets save them: any usual separator, and titles above the header."""

import csv
import io
import re
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from itertools import islice
from threading import Lock
from typing import NamedTuple

from router.basics.errors import CatalogError
from router.catalog.readers.fields import field_for
from router.catalog.readers.reading import Reading
from router.catalog.readers.rows import (
    NAME_FIELDS,
    Cells,
    check_columns,
    read_rows,
    refuse_nameless,
)

_SEPARATORS = ",;\t|"
_TOTAL = re.compile(r"((grand |sub)?totals?|sum|count):?[\d\W]*", re.IGNORECASE)
_LINES_SEARCHED = 30
_LONGEST_HEADER = 10_000
_LIMIT_LOCK = Lock()


class Header(NamedTuple):
    known_columns: int
    line: int
    separator: str
    columns: list[str]


def has_header(text: str) -> bool:
    """Whether text of unknown format is a table."""
    header = find_header(text)
    return header is not None and header.known_columns > 1 and header.separator != "|"


def read_table(text: str, reading: Reading) -> None:
    header = find_header(text)
    if header is None:
        return refuse_nameless(reading)
    check_columns(header.columns, reading)
    if header.line > 1:
        message = f"the header is on line {header.line}, and what is above it is not read"
        reading.note("info", "title-rows", message)
    rows: list[Cells] = []
    columns = header.columns
    for number, cells in records_below(text, header, reading.file.path):
        if len(columns) > 1 and _is_footer(cells):
            message = f"line {number} is taken for a total or a remark, and not read"
            reading.warn(
                "footer", message, "Remove it, or give it a description if it is an entry."
            )
            continue
        if any(cells[len(columns) :]):
            reading.reject(
                CatalogError(
                    f"line {number} has {len(cells)} cells under {len(columns)} headings; "
                    f"put quotes around text that holds {header.separator!r}"
                )
            )
            continue
        if any(columns[len(cells) :]):
            message = f"line {number} has {len(cells)} of {len(columns)} cells"
            reading.warn("short-row", message, "Complete it, or remove it if it is no entry.")
        pairs = enumerate(zip(columns, cells, strict=False), 1)
        row = [(key or f"#{n}", cell) for n, (key, cell) in pairs if key or cell]
        rows.append((f"line {number}", row))
    return read_rows(rows, reading, "table")


def _is_footer(cells: list[str]) -> bool:
    is_remark = len(cells) == 1 and (" " in cells[0] or not any(map(str.isalnum, cells[0])))
    return is_remark or is_total(cells)


def is_total(cells: list[str]) -> bool:
    return bool(_TOTAL.fullmatch(" ".join(cells).strip()))


def find_header(
    text: str,
    column_of: Callable[[str], str | None] = field_for,
    needed: Collection[str] = NAME_FIELDS,
) -> Header | None:
    """The early line and separator that give the most known columns, one of them `needed`."""
    best = None
    for number, line in enumerate(islice(io.StringIO(text), _LINES_SEARCHED), 1):
        for separator in _SEPARATORS:
            start = [line[:_LONGEST_HEADER]]
            with _cells_up_to(_LONGEST_HEADER):
                cells = next(csv.reader(start, delimiter=separator, skipinitialspace=True), [])
            known = {column_of(cell.strip()) for cell in cells} - {None}
            if known.intersection(needed) and len(known) > (best.known_columns if best else 0):
                best = Header(len(known), number, separator, [cell.strip() for cell in cells])
        if best and best.known_columns > 1:
            break
    return best


def records_below(text: str, header: Header, origin: str) -> list[tuple[int, list[str]]]:
    """Each record, with the line that it starts on, less empty rows and repeated headers."""
    lines = islice(io.StringIO(text), header.line, None)
    reader = csv.reader(lines, delimiter=header.separator, skipinitialspace=True, strict=True)
    number = header.line + 1
    records = []
    try:
        with _cells_up_to(len(text)):
            for cells in reader:
                records.append((number, [cell.strip() for cell in cells]))
                number = header.line + reader.line_num + 1
    except csv.Error:
        raise CatalogError(
            f"{origin}: the row at line {number} has a quote that is not closed at the end of its "
            'cell; close it, and write a quote inside quotes as ""'
        ) from None
    return [(line, cells) for line, cells in records if any(cells) and cells != header.columns]


@contextmanager
def _cells_up_to(length: int) -> Iterator[None]:
    """The limit on a cell is the whole process's, so it is raised only while it must be."""
    with _LIMIT_LOCK:
        limit = csv.field_size_limit()
        csv.field_size_limit(max(length, limit))
        try:
            yield
        finally:
            csv.field_size_limit(limit)
