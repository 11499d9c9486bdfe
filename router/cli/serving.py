"""What a command that runs inside an agent serves, and the router for it."""

import os
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from router.api.router import Router
from router.basics.limits import STRICT_CONFIDENCE
from router.catalog import Catalog
from router.catalog.hosts.workplace import Workplace
from router.catalog.sources import Sources
from router.cli.output import warn
from router.store.opening import Opened

_FILES_NAMED = 5


class Served(NamedTuple):
    """A router that a long-lived command may keep for as long as it `is_fresh`."""

    router: Router
    is_fresh: Callable[[], bool] = lambda: False
    close: Callable[[], None] = lambda: None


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
    no_prompts: bool = False
    no_instructions: bool = False

    def placed_in(self, project: str) -> "Service":
        """With whole paths, since a host may run the command from any folder of the project."""

        def placed(path: str) -> str:
            whole = os.path.join(project, os.path.expanduser(path))
            is_only_here = os.path.exists(path) and not os.path.exists(whole)
            return os.path.abspath(path if is_only_here else whole)

        log = self.log and placed(self.log)
        return self._replace(catalog=tuple(map(placed, self.catalog)), log=log)

    def sources(
        self, folder: str, hosts: Sequence[str] | None = None, paths: Sequence[str] = ()
    ) -> Sources:
        """The catalogs named and, without any or with `discover`, what is installed."""
        hosts = hosts or ([self.host] if self.host else [])
        workplace = Workplace.of(folder, hosts, self.discover or not self.catalog, paths)
        sources = Sources.of(self.catalog, self.exclude, not self.no_ignore)
        return sources._replace(workplace=workplace, is_lenient=True)

    def serve(
        self,
        folder: str,
        hosts: Sequence[str] | None = None,
        strategy: str | None = None,
        *,
        strict: bool = False,
        paths: Sequence[str] = (),
    ) -> Served:
        """A router, as the hook's if `strict`. `paths` bring in the skills of their packages.

        Only lost files are reported, since this runs all day; `status` and `lint` have the rest.
        """
        sources = self.sources(folder, hosts, paths)
        least = STRICT_CONFIDENCE if strict and self.min_confidence is None else self.min_confidence
        settings = {} if least is None else {"min_confidence": least}
        strategy = "weighted" if strict else strategy
        if self.no_cache:
            from router.catalog.loading import survey, usable

            served = Served(Router(usable(survey(sources)), strategy, settings))
            lost = _lost_files(served.router.catalog)
        else:
            opened = Opened(sources, True)
            served = Served(
                Router(opened.corpus(), strategy, settings),
                lambda: self.sources(folder, hosts, paths) == sources and opened.is_fresh(),
                opened.close,
            )
            lost = opened.lines("lost", _lost_files)
        for line in lost:
            warn(line)
        return served


def _lost_files(catalog: Catalog) -> list[str]:
    errors = [notice for notice in catalog.notices if notice.level == "error"]
    return [f"knowledge-router cannot use {n.path}: {n.message}" for n in errors[:_FILES_NAMED]]
