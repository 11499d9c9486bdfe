"""The flags of the commands that run inside an agent, and the router that they describe."""

import argparse
import os
import warnings
from collections.abc import Sequence
from typing import Any

from router.agent.discovery import installed_files
from router.cli import options
from router.cli.output import warn
from router.cli.sources import add_catalog_argument
from router.router import Router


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


def served_router(
    arguments: argparse.Namespace, sources: list[str], strategy: str | None
) -> Router:
    """Only lost files are reported, since this runs all day; `lint` has the rest."""
    least = arguments.min_confidence
    settings: dict[str, Any] = {} if least is None else {"min_confidence": least}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        router = Router.load(
            sources,
            strategy=strategy,
            cache=not arguments.no_cache,
            exclude=arguments.exclude or (),
            ignore=not arguments.no_ignore,
            **settings,
        )
    for notice in router.catalog.notices:
        if notice.level == "error":
            warn(f"knowledge-router: left out {notice.path}: {notice.message}")
    return router
