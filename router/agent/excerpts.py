"""What `read` gives of an entry: all of it, one section, or the outline of a long file."""

import json
import re
from itertools import takewhile

from router.basics.errors import ItemNotFoundError, describe
from router.catalog.entry import Entry
from router.catalog.readers.tools import tool_definition
from router.catalog.sections import Section, plain_text, sections_of
from router.text.display import one_line

# About 4,000 tokens.
LONG_CHARACTERS = 16_000
WHOLE = "*"
_OPENING_CHARACTERS = 2_000
_LINE_NUMBER = re.compile(r"(?:^|\blines? )(\d{1,9})(?:[-–]\d+)?\)?$", re.IGNORECASE)


def excerpt_of(entry: Entry, path: str, section: str | int | None) -> str:
    """`section` is a heading, the number of any line in it, or `WHOLE`."""
    top = [f"# {entry.name}", path and f"Path: {path}"]
    sections = sections_of(entry)
    if sections and section not in (None, "", WHOLE):
        first, *rest = sections[_place_of(str(section), sections, isinstance(section, int)) :]
        below = list(takewhile(lambda other: other.level > first.level > 0, rest))
        parts = [first.text, *(other.text for other in below)]
        if below and sum(map(len, parts)) > LONG_CHARACTERS:
            parts, below = [first.text, _outline("The sections under it are long", below)], []
        span = f"Lines {first.line} to {[first, *below][-1].end_line}"
        return _joined(*top, span, *parts)
    body = entry.body
    if section != WHOLE and len(body) > LONG_CHARACTERS and len(sections) > 1:
        opening = sections[0].text if len(sections[0].text) <= _OPENING_CHARACTERS else ""
        body = _joined(opening, _outline(f"This file has {len(body):,} characters", sections))
    if entry.tool_definition and not body:
        return _joined(*top, json.dumps(tool_definition(entry), ensure_ascii=False))
    parts = ["" if entry.description in body else entry.description, body]
    # A document's pointers are its own headings, and a tool's are its parameters.
    if not body and entry.kind != "tool":
        parts += [f"Open first: {summary} {place}".strip() for summary, place in entry.open_first]
    parts += [f"Note: {note.note}" for note in entry.notes if note.note]
    if entry.payload:
        parts.append(json.dumps(entry.payload, indent=1, ensure_ascii=False))
    return _joined(*top, *parts)


def _joined(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def _outline(reason: str, sections: list[Section]) -> str:
    advice = f'Call read again with a heading or line as its section, or "{WHOLE}" for everything.'
    return "\n".join([f"{reason}, so here is the outline. {advice}", *map(_label, sections)])


def _label(section: Section) -> str:
    title = f"{'#' * section.level} {one_line(section.heading, 100)}".strip() or "The opening"
    return f"{title} (line {section.line})"


def _place_of(asked: str, sections: list[Section], is_line: bool) -> int:
    """By whole heading, else by line, else by part of a heading."""
    wanted = plain_text(asked.strip().lstrip("#")).casefold()
    headings = [section.heading.casefold() for section in sections]
    places = [] if is_line else [n for n, heading in enumerate(headings) if heading == wanted]
    if not places and (number := _LINE_NUMBER.search(asked.strip())):
        places = [n for n, s in enumerate(sections) if s.line <= int(number[1]) <= s.end_line]
        # The front matter's lines stand for the start.
        places = places or [0] * (int(number[1]) < sections[0].line)
    elif not places:
        places = [n for n, heading in enumerate(headings) if wanted in heading]
    if len(places) == 1:
        return places[0]
    fault = "several sections fit" if places else "no section fits"
    choices = [sections[place] for place in places] or sections
    raise ItemNotFoundError(
        "\n".join([f"{fault} {describe(asked)}; give the line of one:", *map(_label, choices)])
    )
