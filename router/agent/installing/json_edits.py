"""Change one member of a JSON text, and leave every other character as its author wrote it.

Removing a member undoes adding it, exactly. For that, a member added to a container that was
already there, empty, is written hard against its bracket; containers made for it are not, and
they go when it goes.
"""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from router.catalog.hosts.switches import plain_json

Path = Sequence[str | int]

_SEPARATORS = re.compile(r"[\s,:]*")
_INDENT = re.compile(r"[ \t]*")
_FIRST_INDENT = re.compile(r'\n([ \t]+)"')
_DECODER = json.JSONDecoder()


class _Span(NamedTuple):
    """Where a member starts (at its key, if it has one), where its value starts, and its end."""

    start: int
    value: int
    end: int


class _Container(NamedTuple):
    opening: int
    closing: int
    members: dict[str | int, _Span]


def without_comments(text: str) -> str:
    return plain_json(text, keeps_commas=True)


def assigned(text: str, path: Path, value: object) -> str:
    """The text with a value at a path. An index past a list's end appends; gaps are made."""
    if not text.strip():
        return _written(_nested(path, value), "", text) + "\n"
    containers = _containers(text, path)
    container, (key, *rest) = containers[-1], path[len(containers) - 1 :]
    if key in container.members:
        start, value_start, end = container.members[key]
        return text[:value_start] + _written(value, _indent_at(text, start), text) + text[end:]
    label = f"{json.dumps(key)}: " if isinstance(key, str) else ""
    value, indent = _nested(rest, value), _indent_at(text, container.opening)
    if not container.members:
        inside = container.opening + 1
        return text[:inside] + label + _written(value, indent, text) + text[inside:]
    last = max(container.members.values())
    has_own_line = "\n" in text[container.opening : last.start]
    indent = _indent_at(text, last.start) if has_own_line else indent + _indent_step(text)
    # A comment after the last member stays with it.
    tail = len(text[: container.closing].rstrip())
    added = _newline(text) + indent + label + _written(value, indent, text)
    if "," in without_comments(text)[last.end : container.closing]:
        return text[:tail] + added + "," + text[tail:]
    return text[: last.end] + "," + text[last.end : tail] + added + text[tail:]


def removed(text: str, path: Path) -> str:
    """The text without the member at a path; empty if nothing of the author's is left."""
    container = _containers(text, path)[-1]
    member = container.members[path[-1]]
    others = [other for other in container.members.values() if other != member]
    plain = without_comments(text)
    gap = len(text[: member.start].rstrip())
    if others and max(others) > member:
        comma = plain.index(",", member.end)
        return text[: member.start] + text[member.end : comma] + text[comma + 1 :].lstrip()
    # Taking the line break away must not draw what follows into a comment.
    is_in_comment = without_comments(text[:gap] + "}").endswith(" ")
    if is_in_comment and not text[member.end :].lstrip(" \t").startswith(("\r", "\n")):
        gap = member.start
    if (last_comma := plain.find(",", member.end, container.closing)) >= 0:
        return text[:gap] + text[member.end : last_comma] + text[last_comma + 1 :]
    if others:
        comma = plain.index(",", max(others).end)
        return text[:comma] + text[comma + 1 : gap] + text[member.end :]
    start, end = (container.opening, container.closing) if path[:-1] else (0, len(text))
    if member.start == container.opening + 1 or plain[start:end] != text[start:end]:
        return text[:gap] + text[member.end :]
    return removed(text, path[:-1]) if path[:-1] else ""


def _containers(text: str, path: Path) -> list[_Container]:
    """The containers on the way to a path's last member, as far as they exist."""
    plain = plain_json(text)
    found = [_container(plain, len(plain) - len(plain.lstrip()))]
    for key in path[:-1]:
        if key not in found[-1].members:
            break
        found.append(_container(plain, found[-1].members[key].value))
    return found


def _container(plain: str, opening: int) -> _Container:
    members: dict[str | int, _Span] = {}
    place = _past(_SEPARATORS, plain, opening + 1)
    while plain[place] not in "]}":
        key: str | int = len(members)
        value = place
        if plain[opening] == "{":
            key, end = _DECODER.raw_decode(plain, place)
            value = _past(_SEPARATORS, plain, end)
        members[key] = _Span(place, value, _DECODER.raw_decode(plain, value)[1])
        place = _past(_SEPARATORS, plain, members[key].end)
    return _Container(opening, place, members)


def _nested(path: Path, value: object) -> object:
    for key in reversed(path):
        value = {key: value} if isinstance(key, str) else [value]
    return value


def _written(value: object, indent: str, text: str) -> str:
    """A value in the layout of the text that it goes into."""
    lines = json.dumps(value, indent=_indent_step(text), ensure_ascii=False)
    return lines.replace("\n", _newline(text) + indent)


def _newline(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"


def _indent_step(text: str) -> str:
    found = _FIRST_INDENT.search(text)
    return found[1] if found else "  "


def _indent_at(text: str, place: int) -> str:
    start = text.rfind("\n", 0, place) + 1
    return text[start : _past(_INDENT, text, start)]


def _past(pattern: re.Pattern[str], text: str, place: int) -> int:
    found = pattern.match(text, place)
    return found.end() if found else place
