"""The catalog as it was loaded, and as the visitor has edited it."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from router import Catalog, CatalogError, RouterError
from router.catalog import Notice
from router.catalog.editing import reread
from router.catalog.loading import load_files
from view import ROOT
from view.catalogs import Source

SAMPLE_KEY = "sample"
# Each edited entry in full, by slug.
Edits = dict[str, dict[str, Any]]


class Workspace:
    """One loaded catalog. Its edited copy is kept until the edits change."""

    def __init__(self, catalog: Catalog) -> None:
        self.original = self._edited = Source(catalog)
        self._edits: Edits = {}

    def edited(self, edits: Edits) -> Source:
        if edits != self._edits:
            self._edited, self._edits = self._with(edits) if edits else self.original, edits
        return self._edited

    def _with(self, edits: Edits) -> Source:
        loaded = self.original.catalog
        entries, notices = [], loaded.notices
        for entry in Catalog(edits.values()):
            read, notices = reread(loaded.get(entry.slug), edits[entry.slug], notices)
            entries.append(entry if entry.description else read)
        source = self.original.replacing(entries)
        source.catalog.notices = notices
        return source


_open: dict[str, Workspace] = {}


def workspace(key: str) -> Workspace:
    """The catalog that was loaded or restored under this key, or the sample."""
    if key == SAMPLE_KEY and key not in _open:
        folder = Path(ROOT, "router", "samples", "files")
        paths = (path for path in folder.rglob("*") if path.is_file())
        keep(key, load_files({p.relative_to(folder).as_posix(): p.read_bytes() for p in paths}))
    if key not in _open:
        raise CatalogError("The saved catalog cannot be read. Forget it, or load another.")
    return _open[key]


def keep(key: str, catalog: Catalog) -> None:
    """Make this the only open catalog, which frees the indexes of the one before."""
    _open.clear()
    _open[key] = Workspace(catalog)


def to_stored(catalog: Catalog) -> str:
    """What the page keeps: catalog JSON, which has a version of its own, and loading's notices."""
    notices = [notice._asdict() for notice in catalog.notices]
    return json.dumps({"catalog": catalog.to_dict(), "notices": notices})


def restore(key: str, stored: str) -> None:
    """Open a catalog that the page kept. If it is damaged, `workspace` says so."""
    if key not in _open:
        with suppress(RouterError, ValueError, LookupError, TypeError):
            data = json.loads(stored)
            catalog = Catalog.from_dict(data["catalog"])
            catalog.notices = [Notice(**notice) for notice in data["notices"]]
            keep(key, catalog)
