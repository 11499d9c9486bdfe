"""The parts of a bundle for a prompt. The budget charges for exactly these texts."""

import json
import re
from collections.abc import Iterable

from router.catalog.entry import Entry
from router.catalog.sections import Section
from router.text.display import one_line

_LINE_WIDTH = 100
# What could open a heading, a fence or an HTML block, even in a list, or pass for a path.
_STRUCTURE = r"(?m)(?:^|\r)(?:[ \t>*+\-\d.)]*(?:#|```|~~~|<|Path:)|[ \t>]*(?:=+|-+)[ \t]*\r?$)"


def joined(parts: Iterable[str]) -> str:
    text = "\n\n".join(filter(None, parts))
    return text and text + "\n"


def in_full(entry: Entry) -> str:
    """An entry in full: its name, path, description and body, and a tool's schema."""
    # A file's description is often its first paragraph, which need not be said twice.
    description = "" if entry.description in entry.body else entry.description
    return _lines(_heading(entry), _contained(_lines(description, entry.body, _schema(entry))))


def excerpt(entry: Entry, section: Section) -> str:
    """What stands for an entry that is too large, when one of its sections matches."""
    notice = f"Only {line_range(entry, section)}: the whole is too large to include."
    return _lines(_heading(entry), notice, _contained(section.text))


def line_range(entry: Entry, section: Section) -> str:
    """A body that is a cell or a JSON text counts its own lines, not its file's."""
    first, last = section.line, section.end_line
    lines = f"line {first}" if first == last else f"lines {first} to {last}"
    return lines if entry.body_line else f"{lines} of its body"


def cards(entry: Entry) -> list[str]:
    """What can stand for the best match when it is too large, from the fullest to the least."""
    brief = _lines(_heading(entry), "Best match, too large to include.")
    return [_lines(brief, _contained(one_line(entry.description, _LINE_WIDTH))), brief]


def summary_line(entry: Entry) -> str:
    about = one_line(entry.description or entry.display_name, _LINE_WIDTH)
    path = _path(entry)
    name = _inert(one_line(entry.slug))
    return f"- {name}" + f": {about}" * bool(about) + f" ({path})" * bool(path)


def summary_list(lines: str) -> str:
    return lines and f"## Also relevant\n{lines}"


def _heading(entry: Entry) -> str:
    path = _path(entry)
    return _lines(f"## {one_line(entry.name)}", path and f"Path: {path}")


def _path(entry: Entry) -> str:
    return " ".join(entry.path.splitlines())


def _schema(entry: Entry) -> str:
    is_tool = entry.kind.casefold() == "tool" and isinstance(entry.payload, dict)
    schema = entry.payload.get("schema") if is_tool else None
    if not schema:
        return ""
    return "Parameters: " + json.dumps(schema, ensure_ascii=False, separators=(",", ":"))


def _lines(*texts: str) -> str:
    return "\n".join(filter(None, map(str.strip, texts)))


def _contained(text: str) -> str:
    """Text with structure of its own goes in a fence that nothing in it can close."""
    if not re.search(_STRUCTURE, text):
        return text
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("```+", text))])
    return f"{fence}\n{text}\n{fence}"


def _inert(line: str) -> str:
    """A list item's first word, which must not open a heading or a fence."""
    return re.sub("[#`~<]", r"\\\g<0>", line, count=1) if re.match(_STRUCTURE, line) else line
