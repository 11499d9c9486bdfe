"""JSON: a catalog, a tool list or one row a line, told apart by shape."""

import re
from contextlib import suppress
from typing import Any

from router.basics.errors import CatalogError
from router.catalog.catalog import Catalog
from router.catalog.files import parse_json
from router.catalog.foreign import identify
from router.catalog.readers.reading import Reading

_CATALOG_KEYS = {"entries", "annexes"}
_CAPITALISED_KEY = re.compile(r'"[A-Z][\w -]{0,30}"\s{0,3}:')
_KEY = re.compile(r"""[\w"']\s{0,3}:""")
_OWN_KEY = re.compile(
    r"""(?i)\b(?:(?:entries|annexes)["']?\s{0,3}:\s*\[|input_?schema|function_?declarations"""
    r"""|tools["']?\s{0,3}:\s*\[\s*\{|type["']\s{0,3}:\s{0,3}["']function)"""
)
_BETWEEN_OBJECTS = re.compile(r"\n(?<=\n\}\n)\s*(?=\{)")
_OBJECT_A_LINE = re.compile(r"\s*\{[^\n]*\}\s*\n\{")


def read_json(text: str, reading: Reading) -> None:
    if _OBJECT_A_LINE.match(text[:100_000]):
        from router.catalog.readers.rows import read_json_lines

        return read_json_lines(text, reading)
    is_named = reading.file.is_named
    try:
        data = _parse(text, reading.file.path)
    except CatalogError:
        # Settings with comments and templates are no JSON, and not meant for us.
        if is_named or not _KEY.search(text) or _OWN_KEY.search(text):
            raise
        data = None
    if not _has_entries(data):
        from router.catalog.readers.tools import read_tools

        if read_tools(data, reading):
            return None
        if isinstance(data, dict) and (known := identify(data)):
            return reading.refuse(*known)
    if not is_named and not _is_meant_as_catalog(data):
        reason = "this JSON is neither a catalog nor a tool list"
        return reading.pass_over_as_data(reason, "If it is meant as one, name it as a source.")
    catalog = _catalog(data, reading.file.path, bool(_CAPITALISED_KEY.search(text)))
    reading.is_catalog = True
    reading.strategy, reading.synonyms = catalog.strategy, catalog.synonyms
    reading.entries += catalog
    reading.notices += catalog.notices
    return None


def _parse(text: str, path: str) -> Any:
    """Replies that were appended to one file, as `jq` prints them, are a list of pages."""
    pages = _BETWEEN_OBJECTS.split(text)
    if len(pages) > 1 and all('"tools"' in page for page in pages):
        with suppress(CatalogError):
            return [parse_json(page, path) for page in pages]
    return parse_json(text, path)


def _has_entries(data: object) -> bool:
    return isinstance(data, dict) and any(key.strip().lower() in _CATALOG_KEYS for key in data)


def _is_meant_as_catalog(data: Any) -> bool:
    """Logs and changelogs have `entries` too, but theirs have no slug."""
    if not isinstance(data, dict):
        return False
    keys = {key.strip().lower(): value for key, value in data.items()}
    # A misspelt `entries` deserves its error.
    listed = next((keys[key] for key in keys if key.startswith(("entr", "annex"))), None)
    if listed is None:
        return False
    items = listed if isinstance(listed, list) else [listed]
    has_slug = ("slug" in map(str.lower, map(str.strip, e)) for e in items if isinstance(e, dict))
    return listed == [] or any(has_slug) or not {"strategy", "format_version"}.isdisjoint(keys)


def _catalog(data: Any, origin: str, looks_respelled: bool) -> Catalog:
    """A clean catalog is validated once; any other gets its keys and dates respelled first."""
    if not looks_respelled:
        try:
            catalog = Catalog.from_dict(data, origin)
            if not catalog.notices:
                return catalog
        except CatalogError:
            pass
    from router.catalog.readers.spelling import respelled_catalog

    return Catalog.from_dict(respelled_catalog(data, origin), origin)
