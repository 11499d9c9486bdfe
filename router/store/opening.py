"""Sources to a catalog and its shelf: from the cache if nothing has changed, else through it."""

import json
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from zlib import crc32

from router.basics.errors import RouteError, describe
from router.catalog import Catalog
from router.catalog.files import PathLike
from router.catalog.sources import Sources
from router.index.corpus import Contents, Corpus
from router.store.folder import cache_folder, folder_for
from router.store.saved import CatalogFile, SavedContents, to_json
from router.store.sections import Unusable
from router.store.shelf import FolderShelf


class Opened:
    """The catalog of some sources. It has a `shelf` unless the cache cannot be used."""

    shelf: FolderShelf | None = None
    contents: Contents

    def __init__(
        self,
        sources: Sources,
        cache: PathLike | bool,
        progress: Callable[[int, int], None] | None = None,
    ) -> None:
        self._sources = sources
        self._key = _key(sources)
        cache = _chosen_folder(cache)
        self._folder = folder_for(os.path.abspath(cache) if self._key else cache, self._key)
        self._path = os.path.join(self._folder, "catalog")
        try:
            file = CatalogFile(self._path, self._key)
        except Unusable:
            file = None
        if file and file.is_fresh():
            self.contents, self._notices = SavedContents(file, self._reload), file.notices
            identity = bytes.fromhex(file.head["identity"])
            self.shelf = FolderShelf(self._folder, file.head["code"], file.digests, identity)
            with suppress(OSError):
                os.utime(self._folder)
        else:
            from router.store.saving import Survey

            survey = Survey(sources, file, progress)
            self.contents, self._notices = survey.contents, to_json(survey.contents.notices)
            self.shelf = survey.save(self._path, self._key) if self._key else None

    def corpus(self) -> Corpus:
        return Corpus(self.contents, shelf=self.shelf)

    def lines(self, name: str, describe_notices: Callable[[Catalog], list[str]]) -> list[str]:
        """What is said of the catalog's notices. It is saved, since there may be thousands."""
        if self._notices == b"[]":
            return []
        mark = b"%d %d" % (len(self._notices), crc32(self._notices))
        found = self.shelf and self.shelf.read(name, may_edit=False)
        if found and found[0][0] == mark:
            return list(json.loads(found[0][1]))
        lines = describe_notices(self.contents.to_catalog())
        if self.shelf:
            self.shelf.write(name, [mark, to_json(lines)])
        return lines

    def _reload(self) -> Catalog:
        from router.store.saving import Survey

        if self.shelf:
            self.shelf.is_read_only = True
        with suppress(OSError):
            os.remove(self._path)
        return Survey(self._sources, None, None).contents.to_catalog()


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
        return ascii(
            [paths, *sources[1:], os.getcwd(), os.path.expanduser("~"), __file__, sys.prefix]
        )
    except (TypeError, OSError):
        return ""
