"""The `mcp` command."""

import argparse
import os
import sys
from contextlib import AbstractContextManager, closing, nullcontext, redirect_stdout
from functools import partial

from router.agent import protocol
from router.agent.discovery import project_folders, tool_permissions, working_folder
from router.agent.hook import INSTRUCTIONS, absolute_path
from router.agent.kept_router import KeptRouter
from router.agent.log import Log
from router.agent.servers import read_servers, require_sdk
from router.agent.toolbox import CatalogTools
from router.api.router import Router
from router.catalog.catalog import STRATEGY_NAMES, Catalog
from router.cli.output import OK
from router.cli.serving import Service
from router.cli.serving_flags import add_serving_arguments, service_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_serving_arguments(parser, "the strategy's")
    add = parser.add_argument
    add("--strategy", choices=STRATEGY_NAMES, help="default: the catalog's")
    add("--project", default="", metavar="DIR", help="for a client that starts it elsewhere")
    add("--servers", metavar="FILE", help="also find and call the tools of these MCP servers")


def run(arguments: argparse.Namespace) -> int:
    folder = working_folder(arguments.project)
    project = project_folders(folder)[-1]
    service = service_of(arguments).placed_in(project)
    # The servers file is looked for where a catalog would be.
    (file,) = Service([arguments.servers or ""]).placed_in(project).catalog
    # The paths that a model gives start here.
    os.chdir(folder)
    kept = KeptRouter(lambda paths: service.serve(folder, None, arguments.strategy, paths=paths))
    if service.catalog:
        # A wrong path or scope is told now. Skills may still be installed while the server runs.
        kept().route("", scope=service.scope)
    locate = partial(absolute_path, project=project, sources=service.catalog)
    has_prompts = not service.no_prompts
    log = Log(service.log, service.host or "", prompts=has_prompts) if service.log else None
    line = "" if service.no_instructions else INSTRUCTIONS
    toolbox: AbstractContextManager[protocol.Toolbox]
    if arguments.servers:
        require_sdk()
        from router.gateway.toolbox import Gateway

        least = service.min_confidence
        settings = {} if least is None else {"min_confidence": least}
        gateway = Gateway(
            list(read_servers(file).values()),
            None if service.no_cache else file,
            line,
            partial(tool_permissions, folder, [service.host] if service.host else []),
            Router(Catalog(), arguments.strategy or "weighted", settings),
            *(kept, service.scope, locate, log),
        )
        toolbox = closing(gateway)
    else:
        toolbox = nullcontext(CatalogTools(kept, service.scope, locate, log, line))
    sink = sys.stdout.buffer
    with redirect_stdout(sys.stderr), toolbox as tools:
        protocol.serve(tools, sys.stdin.buffer, sink)
    return OK
