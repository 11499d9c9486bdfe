"""The `mcp` command."""

import argparse
import os
import sys
from contextlib import redirect_stdout
from functools import partial

from router.agent.discovery import project_folders, working_folder
from router.agent.hook import absolute_path
from router.agent.protocol import serve
from router.agent.toolbox import CatalogTools
from router.catalog.catalog import STRATEGY_NAMES
from router.cli import options, serving
from router.cli.output import OK
from router.router import Router


def add_arguments(parser: argparse.ArgumentParser) -> None:
    serving.add_serving_arguments(parser, None)
    parser.add_argument("--strategy", choices=STRATEGY_NAMES, help="default: the catalog's")
    parser.add_argument(
        "--project", default="", metavar="DIR", help="for a client that starts it elsewhere"
    )


def run(arguments: argparse.Namespace) -> int:
    folder = working_folder(arguments.project)
    project = project_folders(folder)[-1]
    named = arguments.catalog = [serving.placed(path, project) for path in arguments.catalog or ()]
    # The paths that a model gives start here.
    os.chdir(folder)
    scope = options.scope_of(arguments)

    def open_router() -> Router:
        hosts = [arguments.host] if arguments.host else []
        sources = serving.served_sources(arguments, folder, hosts)
        return serving.served_router(arguments, sources, arguments.strategy)

    if named:
        # A wrong path or scope is told now. Skills may still be installed while the server runs.
        open_router().route("", scope=scope)
    tools = CatalogTools(open_router, scope, partial(absolute_path, project=project, sources=named))
    sink = sys.stdout.buffer
    with redirect_stdout(sys.stderr):
        serve(tools, sys.stdin.buffer, sink)
    return OK
