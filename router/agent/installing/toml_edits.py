"""Change one key of a TOML text, and leave every other line as its author wrote it."""

import json
import re
from collections.abc import Sequence
from typing import Any

from router.catalog.toml import Document

# Marks a table that was made for a key, and goes when it is empty.
_OURS = " # added by knowledge-router"


def assigned(text: str, path: Sequence[Any], value: object) -> str:
    """The text, which ends in a line break, with a plain value or a list at a path."""
    path, newline = tuple(path), "\r\n" if "\r\n" in text else "\n"
    written = json.dumps(value, ensure_ascii=False)
    statements = Document(text, "").statements
    for one in statements:
        if one.key and one.table + one.key == path:
            return text[: one.value.start] + written + text[one.value.stop :]
    for one in reversed(statements):
        if (one.table + one.key[:-1]) == path[:-1]:
            line = f"{_dotted(path[len(one.table) :])} = {written}{newline}"
            return text[: one.end] + line + text[one.end :]
    lines = [f"[{_dotted(path[:-1])}]{_OURS}", f"{_dotted(path[-1:])} = {written}", ""]
    return text + newline * bool(text) + newline.join(lines)


def removed(text: str, path: Sequence[Any]) -> str:
    """The text without a key, or without a table and all that is in it."""
    path = tuple(path)
    statements = Document(text, "").statements
    gone = [one for one in statements if (one.table + one.key)[: len(path)] == path]
    left = [one for one in statements if one.table == path[:-1] and one not in gone]
    if len(left) == 1 and _OURS in text[left[0].start : left[0].end]:
        gone += left
    for one in sorted(gone, key=lambda one: -one.start):
        before, after = text[: one.start], text[one.end :]
        if _OURS in text[one.start : one.end]:
            before = re.sub(r"(?<=\n)\r?\n\Z", "", before)
            after = after if before else after.lstrip("\r\n")
        text = before + after
    return text


def _dotted(key: Sequence[str]) -> str:
    return ".".join(name if re.fullmatch(r"[\w-]+", name) else json.dumps(name) for name in key)
