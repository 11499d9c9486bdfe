"""Choosing a reader by a file's name and content."""

import re
from collections.abc import Iterable
from importlib import import_module

from router.basics.errors import CatalogError
from router.catalog.catalog import Notice
from router.catalog.files import LEGACY_ENCODING, decode_naming_encoding, read_bytes, read_text
from router.catalog.foreign import identify, yaml_keys
from router.catalog.formats import BY_SUFFIX, EXPORT_FIRST, FORMATS
from router.catalog.listing import File, passed_over
from router.catalog.readers.reading import Reading
from router.catalog.trees import Disk

_LICENCE = re.compile(r"((UN)?LICEN[CS]ES?|COPYING|NOTICE)([-._].*)?|(?i:licen[cs]e(\.\w+)?)")
_CLUTTER = re.compile(
    r"\._.*|\.DS_Store|~\$.*|[jt]sconfig.*\.json|package(-lock)?\.json"
    r"|\.git(ignore|attributes|keep|modules)"
)


def read(reading: Reading) -> None:
    """Fill a reading from its file. One that gives no entry always says why."""
    file = reading.file
    if unread := reason_to_pass_over(file):
        reading.notices.append(unread)
        return
    data = read_bytes(file.path, file.path) if file.content is None else file.content
    text, encoding = decode_naming_encoding(data, file.path)
    if encoding == LEGACY_ENCODING:
        remedy = "Save it as UTF-8, above all if its accented letters look wrong."
        reading.warn("encoding", "this is not UTF-8, so it is read as Windows-1252", remedy)
    if text.strip():
        chosen = FORMATS[_format(file) or _guess_format(text)]
        module, function = chosen.reader.split(":")
        reading.is_list = chosen.is_list
        getattr(import_module(f"{__name__}.{module}"), function)(text, reading)
    if not reading.entries and not any(notice.skipped for notice in reading.notices):
        reading.note("warning", "empty", "this holds no entry", "Add one, or remove it.", True)


def _format(file: File) -> str | None:
    if found := BY_SUFFIX.get(file.suffix or file.name):
        return found
    place = file.place
    # A host's folder may have been moved, and so have another name.
    is_agent = place.kind == "agent" if place else file.is_named and "agents" in file.folders
    if file.suffix == ".toml" and is_agent:
        return "toml"
    if not place or not place.rules:
        return None
    is_rule = place.end > len(file.folders) or file.name.lower().endswith(place.rules.endings)
    return "markdown" if is_rule else None


def reason_to_pass_over(file: File) -> Notice | None:
    """Why a file is not opened at all, going by its name."""
    export = None if _format(file) else EXPORT_FIRST.get(file.suffix)
    is_yaml = file.suffix in (".yaml", ".yml")
    if file.is_named:
        if is_yaml and (known := identify(yaml_keys(read_text(file.path)))):
            raise CatalogError(f"{file.path}: {'; '.join(known)}")
        if export and file.suffix != ".txt":
            raise CatalogError(f"{file.path}: {file.suffix} files are not read; {export}")
        return None
    if _LICENCE.fullmatch(file.name) and not ((place := file.place) and place.rules):
        return passed_over(file.path, "ignored", "this is a licence")
    if _CLUTTER.fullmatch(file.name):
        return passed_over(file.path, "ignored", "this file belongs to a tool")
    if is_yaml and (known := identify(file.name.lower().split("."))):
        return passed_over(file.path, "unsupported", known[0], f"To route over it, {known[1]}.")
    if _format(file) is None:
        remedy = f"If it holds entries, {export or 'save it as Markdown, CSV or JSON'}."
        return passed_over(file.path, "unsupported", "no reader takes this kind of file", remedy)
    return None


def unread_names(folder: str, names: Iterable[str]) -> set[str]:
    """Those of a folder's files that neither hold entries nor steer a walk, as `.git` does."""
    folders = Disk().names(folder)
    plain = (name for name in names if not name.startswith(".") and name != "pyvenv.cfg")
    return {n for n in plain if not _format(File(n, n, folders, is_named=True, is_at_root=True))}


def _guess_format(text: str) -> str:
    """For a file that was named outright, such as a pipe or a spreadsheet's "Unicode text"."""
    if re.match(r'\s*(\{|\[\s*[{"\]])', text):
        return "json"
    from router.catalog.readers.tables import has_header

    return "table" if has_header(text) else "markdown"
