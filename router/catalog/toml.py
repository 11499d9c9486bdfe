"""TOML to data. `tomllib` is not in Python 3.10, and does not say where each key stands."""

import re
from typing import Any, NamedTuple

from router.basics.errors import CatalogError

_GAP = re.compile(r"(?:\s|#[^\n]*)*")
_SPACES = re.compile(r"[ \t]*")
_LINE_END = re.compile(r"[ \t]*(?:#[^\n]*)?(?:\r?\n|\Z)")
_STRING = re.compile(
    r'"""((?:[^"\\]|\\[\s\S]|"(?!""))*"{0,2})"""|"((?:[^"\\\n]|\\.)*)"'
    r"|'''([\s\S]*?'{0,2})'''|'([^'\n]*)'"
)
_ESCAPE = re.compile(r"\\(?:(u[\da-fA-F]{4}|U[\da-fA-F]{8}|x[\da-fA-F]{2})|[ \t\r]*\n\s*|(.))")
_ESCAPED = dict(zip('btnfre"\\', '\b\t\n\f\r\x1b"\\', strict=True))
_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
_DATE = re.compile(r"\d{4}-\d\d-\d\d(?:[ Tt]\d[\w:.+-]*)?|\d\d:\d\d[\d:.]*")
_WORD = re.compile(r"[\w.+-]+")
Key = tuple[str, ...]


class Statement(NamedTuple):
    """A table's header, or with a `key` an assignment. `start` to `end` are its whole lines."""

    table: Key
    key: Key
    start: int
    end: int
    value: slice = slice(0)


def parse_toml(text: str, origin: str) -> dict[str, Any]:
    """The data, with dates left as text, or an error that gives the line."""
    return Document(text, origin).data


class Document:
    def __init__(self, text: str, origin: str) -> None:
        self.data: dict[str, Any] = {}
        self.statements: list[Statement] = []
        self._text, self._place = text, 0
        # By `id`, the tables that no header may open again, and those that nothing may add to.
        self._closed: set[int] = set()
        self._inline: set[int] = set()
        try:
            self._read()
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            line = text.count("\n", 0, self._place) + 1
            message = f"{origin}: not valid TOML at line {line}; correct the syntax there"
            raise CatalogError(message) from None

    def _read(self) -> None:
        name: Key = ()
        table = self.data
        while self._match(_GAP).end() < len(self._text):
            start = self._text.rfind("\n", 0, self._place) + 1
            key: Key = ()
            value = slice(0)
            if self._skip("["):
                name, table = self._header()
            else:
                key, value = self._assignment(table)
            self.statements.append(Statement(name, key, start, self._match(_LINE_END).end(), value))

    def _header(self) -> tuple[Key, dict[str, Any]]:
        is_list = self._skip("[")
        name = self._key()
        self._expect("]]" if is_list else "]")
        if is_list:
            self._table(self.data, name[:-1]).setdefault(name[-1], []).append({})
        table = self._table(self.data, name)
        if id(table) in self._closed:
            raise ValueError
        self._closed.add(id(table))
        return name, table

    def _table(self, table: Any, key: Key) -> Any:
        for name in key:
            table = table.setdefault(name, {})
            table = table[-1] if isinstance(table, list) else table
            if not isinstance(table, dict) or id(table) in self._inline:
                raise ValueError
        return table

    def _assignment(self, table: dict[str, Any]) -> tuple[Key, slice]:
        key = self._key()
        self._expect("=")
        start, owner = self._match(_SPACES).end(), self._table(table, key[:-1])
        if key[-1] in owner:
            raise ValueError
        owner[key[-1]] = self._value()
        self._closed.update(id(self._table(table, key[:n])) for n in range(1, len(key)))
        return key, slice(start, self._place)

    def _key(self) -> Key:
        names: list[str] = []
        while not names or self._skip("."):
            is_quoted = self._text[self._match(_SPACES).end()] in "\"'"
            names.append(self._string() if is_quoted else self._match(_BARE_KEY)[0])
            self._match(_SPACES)
        return tuple(names)

    def _value(self) -> Any:
        if self._text[self._place] in "\"'":
            return self._string()
        if self._skip("["):
            items: list[Any] = []
            while self._has_more("]", items):
                items.append(self._value())
            return items
        if self._skip("{"):
            table: dict[str, Any] = {}
            while self._has_more("}", table):
                self._assignment(table)
            self._inline.add(id(table))
            return table
        if _DATE.match(self._text, self._place):
            return self._match(_DATE)[0]
        word = self._match(_WORD)[0]
        if word in ("true", "false"):
            return word == "true"
        return int(word, 0) if re.fullmatch(r"[+-]?[\d_]+|0[xob]\w+", word) else float(word)

    def _has_more(self, closing: str, so_far: object) -> bool:
        self._match(_GAP)
        if so_far and not self._text.startswith(closing, self._place):
            self._expect(",")
            self._match(_GAP)
        return not self._skip(closing)

    def _string(self) -> str:
        found = self._match(_STRING)
        text = found[found.lastindex or 0].replace("\r\n", "\n")
        text = text.removeprefix("\n") if found.lastindex in (1, 3) else text
        return _ESCAPE.sub(_unescaped, text) if found[0][0] == '"' else text

    def _match(self, pattern: re.Pattern[str]) -> re.Match[str]:
        if not (found := pattern.match(self._text, self._place)):
            raise ValueError
        self._place = found.end()
        return found

    def _skip(self, mark: str) -> bool:
        is_there = self._text.startswith(mark, self._place)
        self._place += len(mark) * is_there
        return is_there

    def _expect(self, mark: str) -> None:
        if not self._skip(mark):
            raise ValueError


def _unescaped(found: re.Match[str]) -> str:
    return chr(int(found[1][1:], 16)) if found[1] else _ESCAPED[found[2]] if found[2] else ""
