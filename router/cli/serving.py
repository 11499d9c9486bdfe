"""The flags of the commands that run inside an agent, and the router that they describe."""

import argparse
import os
from collections.abc import Sequence

from router.agent.discovery import installed_files
from router.catalog import Catalog
from router.catalog.sources import Sources
from router.cli import options
from router.cli.output import warn
from router.cli.sources import add_catalog_argument
from router.router import Router
from router.store.opening import Opened

_FILES_NAMED = 5


def add_serving_arguments(
    parser: argparse.ArgumentParser, confidence: float | None, has_host: bool = True
) -> None:
    add_catalog_argument(parser, "what is installed")
    if has_host:
        parser.add_argument("--host", metavar="NAME", help="search only this host's folders")
    parser.add_argument("--no-cache", action="store_true", help="do without the saved index")
    parser.add_argument(
        "--min-confidence",
        type=float,
        default=confidence,
        metavar="X",
        help="refuse matches below this" + (f" (default: {confidence})" if confidence else ""),
    )
    options.add_scope_arguments(parser)


def placed(path: str, project: str) -> str:
    """A path from a host's settings, which may be run from any folder of the project."""
    path = os.path.expanduser(path)
    return os.path.abspath(path if os.path.exists(path) else os.path.join(project, path))


def served_sources(arguments: argparse.Namespace, folder: str, hosts: Sequence[str]) -> list[str]:
    """The catalogs named and, without any or with `--discover`, what is installed."""
    named = list(arguments.catalog or ())
    if named and not arguments.discover:
        return named
    return named + installed_files(folder, hosts, may_be_empty=bool(named))


def served_router(arguments: argparse.Namespace, paths: list[str], strategy: str | None) -> Router:
    """Only lost files are reported, since this runs all day; `lint` has the rest."""
    least = arguments.min_confidence
    settings = {} if least is None else {"min_confidence": least}
    sources = Sources.of(paths, arguments.exclude, not arguments.no_ignore)
    if arguments.no_cache:
        from router.catalog.loading import survey, usable

        router = Router(usable(survey(sources)), strategy, settings)
        lost = _lost_files(router.catalog)
    else:
        opened = Opened(sources, True)
        router, lost = (
            Router(opened.corpus(), strategy, settings),
            opened.lines("lost", _lost_files),
        )
    for line in lost:
        warn(line)
    return router


def _lost_files(catalog: Catalog) -> list[str]:
    errors = [notice for notice in catalog.notices if notice.level == "error"]
    return [f"knowledge-router left out {n.path}: {n.message}" for n in errors[:_FILES_NAMED]]
