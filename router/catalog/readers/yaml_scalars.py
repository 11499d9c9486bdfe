"""YAML's values that are no indented collection: plain, quoted and block text, and flow lists."""

import re
from typing import Any

from router.basics.errors import CatalogError
from router.basics.limits import MAX_NESTING

_QUOTED_BODY = {
    '"': re.compile(r'[^"\\]*(?:\\(?:.|\Z)[^"\\]*)*', re.DOTALL),
    "'": re.compile(r"[^']*(?:''[^']*)*"),
}
_ESCAPES = dict(
    zip('0abtnvfre "/\\N_LP\t', '\0\a\b\t\n\v\f\r\x1b "/\\\x85\xa0\u2028\u2029\t', strict=True)
)
_DOUBLE_QUOTED_PIECE = re.compile(
    r"\\(x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U000[0-9a-fA-F]{5}|\n[ \t\n]*|.)|[ \t\n]+", re.DOTALL
)
_WHITE = re.compile(r"[ \t\n]+")
_COMMENT = re.compile(r"(?:^|[ \t])#")
_FLOW_GAP = re.compile(r"(?:[ \t\n]|#[^\n]*)*")
_FLOW_MARK = re.compile(r"[\[\]{},]|:(?=[\s,\]}])|\s#|\Z")
_NUMBER = re.compile(r"-?[0-9]{1,18}(\.[0-9]{1,18})?")
_WORDS = {"true": True, "false": False, **dict.fromkeys(("", "~", "null", "Null", "NULL"))}


class NotYaml(Exception):
    """The text breaks YAML's rules, and is to be taken as its author typed it."""


def check_depth(depth: int) -> None:
    if depth >= MAX_NESTING:
        raise CatalogError(f"the front matter is nested over {MAX_NESTING} levels deep; flatten it")


def without_comment(line: str) -> str:
    return _COMMENT.split(line, maxsplit=1)[0].strip(" \t")


def plain(text: str) -> Any:
    """Unquoted text. It gets a type only if nothing is lost: `007`, `1.10` and `no` stay text."""
    text = _WHITE.sub(_fold, text.strip(" \t\n"))
    if number := _NUMBER.fullmatch(text):
        value = float(text) if number[1] else int(text)
        return value if str(value) == text else text
    return _WORDS.get(text, text)


def _fold(white: re.Match[str]) -> str:
    """One line break is a space, and each further one a line break."""
    breaks = white[0].count("\n")
    return "\n" * (breaks - 1) or " " if breaks else white[0]


def quote_end(text: str, quote: str, start: int) -> int:
    """Where text that is in quotes from `start` on is closed, or its length."""
    body = _QUOTED_BODY[quote].match(text, start)
    return body.end() if body else start


def _unescape(piece: re.Match[str]) -> str:
    escape = piece[1]
    if escape is None:
        return _fold(piece)
    if escape[0] == "\n":
        return "\n" * (escape.count("\n") - 1)
    if len(escape) > 1:
        return chr(int(escape[1:], 16))
    return _ESCAPES[escape]


def _quoted(text: str, start: int) -> tuple[str, int]:
    end = quote_end(text, text[start], start + 1)
    if end == len(text):
        raise NotYaml
    body = text[start + 1 : end]
    if text[start] == "'":
        return _WHITE.sub(_fold, body).replace("''", "'"), end + 1
    try:
        body = _DOUBLE_QUOTED_PIECE.sub(_unescape, body)
    except KeyError:
        # A Windows path or a regular expression: its backslashes are meant as they stand.
        return _WHITE.sub(_fold, body), end + 1
    return body.encode("utf-16", "surrogatepass").decode("utf-16", "replace"), end + 1


def flow(text: str, depth: int) -> Any:
    """A quoted text, `[list]` or `{map}` that takes up all of `text`, or `NotYaml`."""
    value, end = _flow_value(text, 0, depth)
    if end < len(text):
        raise NotYaml
    return value


def _after_gap(text: str, place: int) -> int:
    gap = _FLOW_GAP.match(text, place)
    return gap.end() if gap else place


def _flow_value(text: str, place: int, depth: int) -> tuple[Any, int]:
    opener = text[place : place + 1]
    value: Any
    if opener in _QUOTED_BODY:
        value, place = _quoted(text, place)
    elif opener in ("[", "{"):
        value, place = _flow_collection(text, place, depth + 1)
    else:
        end = _plain_end(text, place)
        value, place = plain(text[place:end]), end
    return value, _after_gap(text, place)


def _plain_end(text: str, start: int) -> int:
    """Where unquoted text ends in a list. Brackets that it opens, as in `*.{js,ts}`, are its."""
    opened = 0
    for mark in _FLOW_MARK.finditer(text, start):
        if mark[0] in ("[", "{"):
            opened += 1
        elif not opened:
            return mark.start()
        elif mark[0] in ("]", "}"):
            opened -= 1
    raise NotYaml


def _flow_collection(text: str, place: int, depth: int) -> tuple[Any, int]:
    check_depth(depth)
    is_map = text[place] == "{"
    closer = "}" if is_map else "]"
    items: list[Any] = []
    place = _after_gap(text, place + 1)
    while not text.startswith(closer, place):
        item, place = _flow_value(text, place, depth)
        if text.startswith(":", place):
            value, place = _flow_value(text, _after_gap(text, place + 1), depth)
            item = {str(item): value}
        elif is_map:
            raise NotYaml
        items.append(item)
        if text.startswith(",", place):
            place = _after_gap(text, place + 1)
        elif not text.startswith(closer, place):
            raise NotYaml
    return {key: pair[key] for pair in items for key in pair} if is_map else items, place + 1


def block_text(header: str, lines: list[str], parent_indent: int) -> str:
    """A literal (`|`) or folded (`>`) block."""
    stated = header.strip("|>+-")
    indents = (len(line) - len(line.lstrip(" ")) for line in lines if line.strip(" "))
    indent = parent_indent + int(stated) if stated else next(indents, None)
    pieces: list[str] = []
    previous, blanks = None, 0
    for line in lines:
        if line[:indent].strip(" "):
            if line.lstrip().startswith("#"):
                continue
            line = line.lstrip(" ")
        elif not (line := "" if indent is None else line[indent:]):
            blanks += 1
            continue
        if previous is None:
            pieces.append("\n" * blanks)
        elif header[0] == ">" and line[0] not in " \t" and previous[0] not in " \t":
            pieces.append("\n" * blanks or " ")
        else:
            pieces.append("\n" * (blanks + 1))
        pieces.append(line)
        previous, blanks = line, 0
    last_break = "\n" if pieces and "-" not in header else ""
    return "".join(pieces) + last_break + ("\n" * blanks if "+" in header else "")
