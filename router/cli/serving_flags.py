"""The flags of the commands that run inside an agent."""

import argparse
from collections.abc import Sequence

from router.basics.limits import STRICT_CONFIDENCE
from router.cli import options
from router.cli.serving import Service
from router.cli.sources import add_catalog_argument, with_catalog_flags


def add_serving_arguments(
    parser: argparse.ArgumentParser, default_confidence: object, has_host: bool = True
) -> None:
    add_catalog_argument(parser, "what is installed")
    if has_host:
        parser.add_argument("--host", metavar="NAME", help="search only this host's folders")
    parser.add_argument("--no-cache", action="store_true", help="do without the saved index")
    parser.add_argument(
        "--min-confidence",
        type=float,
        metavar="X",
        help=f"refuse matches below this (default: {default_confidence})",
    )
    options.add_scope_arguments(parser)


def service_of(arguments: argparse.Namespace) -> Service:
    given = {name: getattr(arguments, name, None) for name in Service._fields}
    given["scope"] = options.scope_of(arguments)
    return Service()._replace(**{name: v for name, v in given.items() if v is not None})


def hook_service(argv: Sequence[str]) -> Service:
    parser = argparse.ArgumentParser(
        prog="knowledge-router hook",
        description="Read a host's JSON for one prompt, and answer with a few cards or nothing.",
        allow_abbrev=False,
    )
    add_serving_arguments(parser, STRICT_CONFIDENCE)
    parser.add_argument("--log", metavar="FILE", help="keep each prompt and what was suggested")
    return service_of(parser.parse_args(with_catalog_flags(parser, list(argv))))
