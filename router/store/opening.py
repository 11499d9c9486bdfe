"""Sources to a catalog and its index: from the cache if nothing has changed, else through it."""

import json
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial

from router.basics.errors import RouteError, describe
from router.catalog import Catalog
from router.catalog.files import PathLike
from router.catalog.sources import Sources
from router.index.corpus import Contents, Corpus
from router.store.blobs import Unusable
from router.store.folder import cache_folder, folder_for
from router.store.parts import PartFiles
from router.store.saved import CatalogFile, SavedContents, to_json

# These say where git's global ignore file is.
_GIT_SETTINGS = ("XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL")


class Opened:
    """The catalog of some sources, and the saved parts of its index if the cache can be used."""

    contents: Contents
    _parts: PartFiles | None

    def __init__(
        self,
        sources: Sources,
        cache: PathLike | bool,
        progress: Callable[[int, int], None] | None = None,
    ) -> None:
        key, folder = _key(sources), _chosen_folder(cache)
        folder = folder_for(os.path.abspath(folder) if key else folder, key)
        path = os.path.join(folder, "catalog")
        try:
            self._file: CatalogFile | None = CatalogFile(path, key)
        except Unusable:
            self._file = None
        if (file := self._file) and file.watch.holds():
            self._watch, self._notices_digest = file.watch, file.head["notices"]
            self._parts = PartFiles(folder, file.head["code"], file.digests, file.head["identity"])
            reload = lru_cache(partial(_reloaded, sources, path, self._parts))
            self.contents = SavedContents(file, reload)
            with suppress(OSError):
                os.utime(folder)
            return
        from router.store.saving import Survey

        try:
            survey = Survey(sources, file, progress)
        finally:
            self.close()
        self._watch, self._notices_digest = survey.watch, survey.notices_digest
        self.contents, self._parts = survey.contents, survey.save(path, key) if key else None

    def corpus(self) -> Corpus:
        return Corpus(self.contents, store=self._parts)

    def is_fresh(self) -> bool:
        """Whether the sources would still give these entries. No file is read to tell."""
        return self._watch.holds()

    def close(self) -> None:
        """Let go of the catalog's file, once no router over it is in use."""
        if self._file:
            self._file.close()

    def lines(self, name: str, describe_notices: Callable[[Catalog], list[str]]) -> list[str]:
        """What is said of the catalog's notices. It is saved, since there may be thousands."""
        if not self._notices_digest:
            return []
        mark = self._notices_digest.encode()
        found = self._parts and self._parts.read(name, may_edit=False)
        if found and found[0][0] == mark:
            return list(json.loads(found[0][1]))
        lines = describe_notices(self.contents.to_catalog())
        if self._parts:
            self._parts.write(name, [mark, to_json(lines)])
        return lines


def _reloaded(sources: Sources, path: str, parts: PartFiles) -> Catalog:
    """The catalog from its sources, in place of a file that turned out to be damaged."""
    from router.catalog.loading import survey, usable

    parts.is_read_only = True
    with suppress(OSError):
        os.remove(path)
    return usable(survey(sources))


def _chosen_folder(cache: object) -> str:
    if cache is True:
        return cache_folder()
    folder = os.fspath(cache) if isinstance(cache, (str, os.PathLike)) else None
    if not isinstance(folder, str) or not folder or "\0" in folder:
        raise RouteError(f"cache must be True, False or a folder's path, not {describe(cache)}")
    return os.path.expanduser(folder)


def _key(sources: Sources) -> str:
    """All but the files that decides a catalog; empty if that cannot be told."""
    try:
        paths = [os.fspath(path) for path in sources.paths]
        here = os.getcwd() if sources.exclude or not all(map(os.path.isabs, paths)) else ""
        user = [os.path.expanduser("~"), *map(os.environ.get, _GIT_SETTINGS)]
        return ascii([paths, *sources[1:], here, user, __file__, sys.prefix])
    except (TypeError, OSError):
        return ""
