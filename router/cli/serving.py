"""What a command that runs inside an agent serves, and the router for it."""

import os
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from router.agent.discovery import installed_files
from router.api.router import Router
from router.catalog import Catalog
from router.catalog.sources import Sources
from router.cli.output import warn
from router.store.opening import Opened

_FILES_NAMED = 5


class Service(NamedTuple):
    """The flags of `hook`, `mcp` and `install`, as values."""

    catalog: Sequence[str] = ()
    discover: bool = False
    exclude: Sequence[str] = ()
    no_ignore: bool = False
    no_cache: bool = False
    min_confidence: float | None = None
    scope: Mapping[str, str] = {}
    host: str | None = None
    log: str | None = None

    def placed_in(self, project: str) -> "Service":
        """With whole paths, since a host may run the command from any folder of the project."""

        def placed(path: str) -> str:
            path = os.path.expanduser(path)
            return os.path.abspath(path if os.path.exists(path) else os.path.join(project, path))

        log = self.log and placed(self.log)
        return self._replace(catalog=tuple(map(placed, self.catalog)), log=log)

    def open(self, folder: str, hosts: Sequence[str], strategy: str | None) -> Router:
        """The catalogs named and, without any or with `discover`, what is installed.

        Only lost files are reported, since this runs all day; `lint` has the rest.
        """
        paths = list(self.catalog)
        if self.discover or not paths:
            paths += installed_files(folder, hosts, may_be_empty=bool(paths))
        sources = Sources.of(paths, self.exclude, not self.no_ignore)
        settings = {} if self.min_confidence is None else {"min_confidence": self.min_confidence}
        if self.no_cache:
            from router.catalog.loading import survey, usable

            router = Router(usable(survey(sources)), strategy, settings)
            lost = _lost_files(router.catalog)
        else:
            opened = Opened(sources, True)
            router = Router(opened.corpus(), strategy, settings)
            lost = opened.lines("lost", _lost_files)
        for line in lost:
            warn(line)
        return router


def _lost_files(catalog: Catalog) -> list[str]:
    errors = [notice for notice in catalog.notices if notice.level == "error"]
    return [f"knowledge-router left out {n.path}: {n.message}" for n in errors[:_FILES_NAMED]]
