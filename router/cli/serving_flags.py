"""The flags of the commands that run inside an agent."""

import argparse
import os
from collections.abc import Sequence

from router.basics.limits import STRICT_CONFIDENCE
from router.catalog.hosts import HOSTS
from router.cli import options
from router.cli.serving import Service
from router.cli.sources import add_catalog_argument, with_catalog_flags


def add_serving_arguments(
    parser: argparse.ArgumentParser, default_confidence: object, has_host: bool = True
) -> None:
    add_catalog_argument(parser, "what is installed", has_host)
    add = parser.add_argument
    add("--no-cache", action="store_true", help="do without the saved index")
    add(
        "--min-confidence",
        type=float,
        metavar="X",
        help=f"refuse matches below this (default: {default_confidence})",
    )
    add("--log", metavar="FILE", help="keep each prompt, its cards, and what the agent then used")
    add("--no-prompts", action="store_true", help="keep only slugs and times in the log")
    if has_host:
        # `install` writes these. --slim holds the value that `uninstall` is to put back.
        add("--slim", nargs="?", help=argparse.SUPPRESS)
        add("--no-instructions", action="store_true", help=argparse.SUPPRESS)
    options.add_scope_arguments(parser)


def service_of(arguments: argparse.Namespace) -> Service:
    given = {name: getattr(arguments, name, None) for name in Service._fields}
    given |= {"scope": options.scope_of(arguments), "host": _starter(given["host"] or "")}
    return Service()._replace(**{name: v for name, v in given.items() if v is not None})


def hook_service(argv: Sequence[str]) -> Service:
    parser = argparse.ArgumentParser(
        prog="knowledge-router hook",
        description="Read a host's JSON for one event, and answer with a few cards or nothing.",
        allow_abbrev=False,
    )
    add_serving_arguments(parser, STRICT_CONFIDENCE)
    return service_of(parser.parse_args(with_catalog_flags(parser, list(argv))))


def _starter(named: str) -> str | None:
    """Of the hosts that read one file, such as "claude,copilot", the one that started us."""
    *others, last = named.split(",")
    servers = ((name, HOSTS[name].server) for name in others if name in HOSTS)
    return next((name for name, one in servers if one and one.known_by in os.environ), last or None)
