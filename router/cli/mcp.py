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
from router.cli.output import OK
from router.cli.serving_flags import add_serving_arguments, service_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_serving_arguments(parser, "the strategy's")
    parser.add_argument("--strategy", choices=STRATEGY_NAMES, help="default: the catalog's")
    parser.add_argument(
        "--project", default="", metavar="DIR", help="for a client that starts it elsewhere"
    )


def run(arguments: argparse.Namespace) -> int:
    folder = working_folder(arguments.project)
    project = project_folders(folder)[-1]
    service = service_of(arguments).placed_in(project)
    # The paths that a model gives start here.
    os.chdir(folder)
    hosts = [service.host] if service.host else []
    open_router = partial(service.open, folder, hosts, arguments.strategy)
    if service.catalog:
        # A wrong path or scope is told now. Skills may still be installed while the server runs.
        open_router().route("", scope=service.scope)
    locate = partial(absolute_path, project=project, sources=service.catalog)
    tools = CatalogTools(open_router, service.scope, locate)
    sink = sys.stdout.buffer
    with redirect_stdout(sys.stderr):
        serve(tools, sys.stdin.buffer, sink)
    return OK
