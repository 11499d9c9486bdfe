"""YAML as the Agent Skills validator takes it: block style only, and every value is text.

Loading is lenient, so that a skill is found all the same. This says whether other programs agree.
"""

import re
from typing import Any

from router.basics.errors import describe
from router.basics.limits import MAX_NESTING
from router.catalog.readers import yaml_scalars as scalars

_QUOTED = r"""(?:"(?:[^"\\]|\\[\s\S])*"|'(?:[^']|'')*'(?!'))"""
_INDICATOR = r"""[][{},&*!|>%@`"']|[-?:](?:\s|$)"""
_KEY = re.compile(rf"({_QUOTED}|(?!{_INDICATOR})(?:(?! #|\t).){{1,1000}}?) *:(?: +|$)")
_DASH = re.compile(r"-(?: |$)")
_BLOCK_HEADER = re.compile(r"([|>](?:[+-]?[1-9]?|[1-9][+-]))(?: +#.*| *)")
_ESCAPE = re.compile(r'\\(?:[0abtnvfre "/\\N_LP\t\n]|x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8})')
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")


class YamlError(Exception):
    """What is wrong, and on which line."""


def parse_strictly(text: str) -> Any:
    parser = _StrictParser(text.split("\n"))
    if control := _CONTROL.search(text):
        raise parser.fault("has a control character", text.count("\n", 0, control.start()))
    value = parser.node(-1, 0)
    if parser.next_indent() >= 0:
        raise parser.fault("is not indented like the lines above it")
    return value


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


class _StrictParser:
    def __init__(self, lines: list[str]) -> None:
        self.lines, self.at = lines, 0

    def fault(self, message: str, at: int | None = None) -> YamlError:
        return YamlError(f"line {(self.at if at is None else at) + 1} {message}")

    def next_indent(self) -> int:
        """Move to the next line with content. Its indent, or -1 at the end."""
        while self.at < len(self.lines) and self.lines[self.at].lstrip(" ")[:1] in ("", "#"):
            self.at += 1
        return _indent(self.lines[self.at]) if self.at < len(self.lines) else -1

    def node(self, outer: int, depth: int, is_under_key: bool = False) -> Any:
        """A value that starts on a line of its own."""
        indent = self.next_indent()
        if depth > MAX_NESTING:
            raise self.fault("is nested too deeply")
        if indent > outer - is_under_key and indent >= 0 and self._has_dash(indent):
            return self._sequence(indent, depth)
        if indent <= outer:
            return ""
        text = self.lines[self.at][indent:]
        return self._mapping(indent, depth) if _KEY.match(text) else self._scalar(text, outer)

    def _has_dash(self, indent: int) -> bool:
        return bool(_DASH.match(self.lines[self.at], indent))

    def _sequence(self, indent: int, depth: int) -> list[Any]:
        items = []
        while self.next_indent() == indent and self._has_dash(indent):
            self.lines[self.at] = self.lines[self.at].replace("-", " ", 1)
            items.append(self.node(indent, depth + 1))
        return items

    def _mapping(self, indent: int, depth: int) -> dict[str, Any]:
        found: dict[str, Any] = {}
        inner_indents = set()
        while self.next_indent() == indent:
            text = self.lines[self.at][indent:]
            if not (pair := _KEY.match(text)):
                raise self.fault("has a tab" if "\t" in text else "is not 'key: value'")
            key, rest = pair[1].strip("\"'"), text[pair.end() :]
            if key in found:
                raise self.fault(f"gives {describe(key)} a second time")
            if rest[:1] not in ("", "#"):
                found[key] = self._scalar(rest, indent)
                continue
            self.at += 1
            inner, start = self.next_indent(), self.at
            found[key] = self.node(indent, depth + 1, is_under_key=True)
            inner_indents |= {inner} if isinstance(found[key], dict) else set()
            if len(inner_indents) > 1:
                raise self.fault("is indented unlike the mapping before it", start)
        return found

    def _scalar(self, text: str, outer: int) -> str:
        if header := _BLOCK_HEADER.fullmatch(text):
            return self._block(header[1], outer)
        if text[0] in "\"'":
            return self._quoted(text)
        if re.match(_INDICATOR, text):
            raise self.fault(f"has a value that starts with {describe(text[0])}")
        taken = []
        while True:
            bare, comment, _ = text.partition(" #")
            if "\t" in bare or re.search(":( |$)", bare):
                raise self.fault("has a tab" if "\t" in bare else "has ': ' in unquoted text")
            taken.append(bare.strip(" "))
            self.at += 1
            text = self.lines[self.at] if self.at < len(self.lines) else "#"
            if comment or text.lstrip(" ")[:1] == "#" or (text.strip() and _indent(text) <= outer):
                return re.sub(r"\n(\n*)", lambda gap: gap[1] or " ", "\n".join(taken).strip("\n"))

    def _quoted(self, text: str) -> str:
        rest = "\n".join([text, *self.lines[self.at + 1 :]])
        if not (quoted := re.match(_QUOTED, rest)):
            raise self.fault("has a quote that is never closed")
        if text[0] == '"' and "\\" in _ESCAPE.sub("", quoted[0]):
            raise self.fault("has a backslash that is no escape")
        if rest[quoted.end() :].partition("\n")[0].lstrip(" ")[:1] not in ("", "#"):
            raise self.fault("goes on after its closing quote")
        self.at += quoted[0].count("\n") + 1
        return str(scalars.flow(quoted[0], 0))

    def _block(self, header: str, outer: int) -> str:
        self.at = start = self.at + 1
        first = next((line for line in self.lines[start:] if line.strip(" ")), "")
        stated = header.strip("|>+-")
        indent = outer + int(stated) if stated else max(_indent(first), outer + 1)
        while self.at < len(self.lines) and not self.lines[self.at][:indent].strip(" "):
            self.at += 1
        return scalars.block_text(header, self.lines[start : self.at], outer)
