"""The part of YAML that front matter uses, read leniently, since strict YAML rejects real files."""

import re
from collections.abc import Callable
from typing import Any

from router.basics.errors import CatalogError, describe
from router.catalog.readers import yaml_scalars as scalars
from router.catalog.readers.fields import field_for, is_boundary

_KEY = re.compile(r"""("[^"]*"|'[^']*'|[^\s"'\[{#:|>](?:[^:#]|:(?=\S)|(?<=\S)#)*) *:(?:[ \t]+|$)""")
_CRAMPED_KEY = re.compile(r"([A-Za-z_][\w-]*)(?::(?!//|\s|$)|：[ \t]*)")
_DASH = re.compile(r"-(?:[ \t]+|$)")
_BLOCK_HEADER = re.compile(r"[|>](?:[+-]?[1-9]?|[1-9][+-])")
_ANCHOR_OR_TAG = re.compile(r"(&[\w-]+|!![\w/:.]+)(?:[ \t]+|$)|(![\w-]+)[ \t]+")
# Pasting from a web page leaves these where YAML needs spaces.
_STRUCTURAL_NO_BREAK_SPACE = re.compile(r"(?<![^\s:-])\xa0")
_CUT_SHORT = re.compile(r"[ \t]#\w")
_LONGEST_KEY = 200


def parse_yaml(text: str, warn: Callable[[str, str], None]) -> dict[str, Any]:
    """The keys and values of a front-matter block. `warn` gets each doubt, and its remedy."""
    text = _STRUCTURAL_NO_BREAK_SPACE.sub(" ", text)
    lines = [line.expandtabs(2) if line[:1] == "\t" else line for line in text.split("\n")]
    parser = _Parser(warn)
    if _is_json(text) and isinstance(found := parser.inline(text.strip(), [], 0), dict):
        return found
    return parser.mapping(lines, _indent(next(filter(_is_content, lines), "")), 0)


def starts_with_key(line: str) -> bool:
    return _split_key(" ".join(line.split()), is_top=True) is not None or _is_json(line)


def _is_json(line: str) -> bool:
    return line.lstrip().startswith("{")


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _is_content(line: str) -> bool:
    return line.lstrip(" \t")[:1] not in ("", "#")


def _split_key(text: str, is_top: bool = False) -> tuple[str, str] | None:
    if _DASH.match(text):
        return None
    # A cut line ends in a letter, so that a colon at the cut does not pass for the line's end.
    start = text if len(text) <= _LONGEST_KEY else text[:_LONGEST_KEY] + "x"
    found = (is_top and _CRAMPED_KEY.match(text)) or _KEY.match(start)
    return (found[1].strip().strip("\"'"), text[found.end() :].lstrip(" \t")) if found else None


def _last_quoted_line(value: str, lines: list[str], place: int) -> int:
    """The line on which a quote opened at `place` is properly closed, else `place`."""
    quote = value[:1]
    if quote in ("'", '"') and scalars.quote_end(value, quote, 1) == len(value):
        for later in range(place + 1, len(lines)):
            rest = lines[later][scalars.quote_end(lines[later], quote, 0) :]
            if rest:
                return place if _is_content(rest[1:]) else later
    return place


class _Parser:
    def __init__(self, warn: Callable[[str, str], None]) -> None:
        self._warn = warn
        self._aliases: set[str] = set()
        self._open_keys: list[str] = []

    def _doubt(self, message: str, remedy: str, key: str = "") -> None:
        """A warning; but a half-read scope would show the entry to everybody, so that is fatal."""
        if any(map(is_boundary, (*self._open_keys, key))):
            raise CatalogError(f"in the front matter, {message}; {remedy}")
        self._warn(message, f"{remedy.capitalize()}.")

    def mapping(self, lines: list[str], indent: int, depth: int) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value, below in self._pairs(lines, indent, depth):
            if key in found:
                self._doubt(f"{describe(key)} is given twice", "keep one of them", key)
            if key == "<<":
                self._doubt("the merge key '<<' is not expanded", "write its keys out")
            self._open_keys.append(key)
            found[key] = self._value(value, below, indent, depth + 1)
            self._open_keys.pop()
        return found

    def _pairs(self, lines: list[str], indent: int, depth: int) -> list[tuple[str, str, list[str]]]:
        """Each key, the rest of its line, and the lines that belong to it."""
        pairs: list[tuple[str, str, list[str]]] = []
        quoted_until = -1
        for place, line in enumerate(lines):
            is_free = place > quoted_until and _is_content(line)
            is_outer = is_free and _indent(line) <= indent
            pair = _split_key(line.lstrip(" "), is_top=is_outer and not depth) if is_free else None
            above = pairs[-1][1] if pairs else ""
            if pair and (is_outer or _is_overindented(pair[0], above)):
                pairs.append((*pair, []))
                quoted_until = _last_quoted_line(pair[1], lines, place)
            elif pairs and not (is_outer and _is_complete(above)):
                pairs[-1][2].append(line)
            elif _is_content(line):
                message = f"the line {describe(line.strip())} is not read"
                self._doubt(message, "write it as 'key: value'", "".join(line.split()[:1]))
        return pairs

    def _sequence(self, lines: list[str], indent: int, depth: int) -> list[Any]:
        groups: list[list[str]] = []
        for line in lines:
            if _indent(line) <= indent and (dash := _DASH.match(line, _indent(line))):
                groups.append([" " * dash.end() + line[dash.end() :]])
            elif groups:
                groups[-1].append(line)
        return [self._block(group, indent, depth + 1) for group in groups]

    def _block(self, lines: list[str], parent_indent: int, depth: int) -> Any:
        """A value that starts on a line of its own."""
        scalars.check_depth(depth)
        first = next((place for place, line in enumerate(lines) if _is_content(line)), None)
        if first is None:
            return None
        indent, text = _indent(lines[first]), lines[first].lstrip(" ")
        if _DASH.match(text):
            return self._sequence(lines, indent, depth)
        # Prose may hold a colon, as in "Use when: shipping", and go on below.
        is_prose = depth == 1 and field_for(self._open_keys[0]) in ("description", "when_to_use")
        if (pair := _split_key(text)) and not (is_prose and " " in pair[0]):
            return self.mapping(lines, indent, depth)
        return self._value(text, lines[first + 1 :], parent_indent, depth + 1)

    def _value(self, text: str, below: list[str], parent_indent: int, depth: int) -> Any:
        """A value that starts after a key, and may go on below it."""
        if marked := _ANCHOR_OR_TAG.match(text):
            mark = marked[1] or marked[2]
            self._warn(f"the anchor or tag {describe(mark)} is ignored", "Remove it.")
            self._aliases.add(f"*{mark[1:]}")
            text = text[marked.end() :]
        bare = scalars.without_comment(text)
        if not bare:
            return self._block(below, parent_indent, depth)
        if bare in self._aliases:
            self._doubt(f"the alias {describe(bare)} is not expanded", "write its value out")
        if _BLOCK_HEADER.fullmatch(bare):
            return scalars.block_text(bare, below, parent_indent)
        return self.inline(text, below, depth)

    def inline(self, text: str, below: list[str], depth: int) -> Any:
        if text[0] in "\"'[{":
            whole = "\n".join((text, *below)).strip()
            try:
                return scalars.flow(whole, depth)
            except scalars.NotYaml:
                if text[0] in "\"'" and whole.endswith(text[0]):
                    return scalars.plain(whole[1:-1])
        bare = scalars.without_comment(text)
        if " " in bare and _CUT_SHORT.search(text):
            self._warn(f"' #' starts a comment after {describe(bare[-40:])}", "Quote the text.")
        rest = [
            scalars.without_comment(line) for line in below if not line.lstrip().startswith("#")
        ]
        return scalars.plain("\n".join((bare, *rest)))


def _is_complete(value: str) -> bool:
    """Whether a value is one that an unindented line cannot continue: a word, or closed."""
    start = value[:200].strip()
    if start[:1] in ("[", "{", '"', "'"):
        return len(start) > 1 and value[-1] == {"[": "]", "{": "}"}.get(start[0], start[0])
    return start[:1] not in ("", "#", "|", ">", "&", "!") and " " not in start


def _is_overindented(key: str, value_above: str) -> bool:
    """Whether an indented `key:` below a value is a sibling, and no part of that value."""
    is_text = value_above[:1] not in ("", "#", "|", ">", "&", "!", "[", "{")
    return _is_complete(value_above) or (is_text and key[:1].islower() and bool(field_for(key)))
