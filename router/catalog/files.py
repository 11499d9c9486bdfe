"""Bytes to text to JSON, within the limits."""

import codecs
import json
import os
from typing import Any

from router.basics.errors import CatalogError, describe
from router.basics.limits import MAX_FILE_BYTES, MAX_NESTING

PathLike = str | os.PathLike[str]
LEGACY_ENCODING = "cp1252"


def read_text(path: PathLike) -> str:
    """A file's text, whichever way it was saved."""
    return decode(read_bytes(path, str(path)), str(path))


def read_bytes(path: PathLike, origin: str) -> bytes:
    """A file's content. `origin` names it in errors."""
    try:
        size = os.path.getsize(path)
        _check_size(size, origin)
        with open(path, "rb") as file:
            # A pipe has no size to go by.
            return file.read(-1 if size else MAX_FILE_BYTES + 1)
    except OSError as error:
        raise CatalogError(
            f"{origin}: cannot be read ({error.strerror}); check the path and its permissions"
        ) from None


def decode(data: bytes, origin: str) -> str:
    """UTF-8 with or without a BOM, UTF-16 with one, else Windows-1252; line ends become `\\n`."""
    return decode_naming_encoding(data, origin)[0]


def decode_naming_encoding(data: bytes, origin: str) -> tuple[str, str]:
    """The text as `decode` gives it, and the encoding that read it."""
    _check_size(len(data), origin)
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if is_wide else ("utf-8-sig", LEGACY_ENCODING):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n"), encoding
    raise CatalogError(f"{origin}: this is binary or in an unknown encoding; save it as UTF-8 text")


def parse_json(text: str, origin: str, first_line: int = 1) -> Any:
    """JSON data, or an error that gives the line and column."""

    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found = dict(pairs)
        if len(found) < len(pairs):
            for key, value in pairs:
                if value != found[key]:
                    raise CatalogError(
                        f"{origin}: an object gives {describe(key)} two values; keep one of them"
                    )
        return found

    try:
        return json.loads(text, object_pairs_hook=without_repeats)
    except json.JSONDecodeError as error:
        raise CatalogError(
            f"{origin}: not valid JSON at line {error.lineno + first_line - 1}, "
            f"column {error.colno}: {error.msg}; {_json_remedy(text, error.pos)}"
        ) from None
    except RecursionError:
        raise CatalogError(f"{origin}: nested over {MAX_NESTING} levels deep; flatten it") from None
    except ValueError:
        raise CatalogError(f"{origin}: holds a number too long to read; put it in quotes") from None


def _json_remedy(text: str, place: int) -> str:
    around = text[:place].rstrip()[-1:] + "".join(text[place : place + 80].split())[:2]
    if ",]" in around or ",}" in around:
        return "remove the comma after the last item"
    if text.startswith(("//", "/*", "#", "```"), place):
        return "remove the comment or code fence"
    return "correct the syntax there"


def _check_size(size: int, origin: str) -> None:
    if size > MAX_FILE_BYTES:
        raise CatalogError(f"{origin}: the file is over {MAX_FILE_BYTES >> 20} MB; split it")
