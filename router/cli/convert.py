"""The `convert` command."""

import argparse
import os

from router.basics.errors import CatalogError
from router.catalog import Catalog
from router.cli.output import OK, emit_json, warn
from router.cli.sources import add_source_arguments, open_catalog, sources_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_source_arguments(parser)
    parser.add_argument("--servers", metavar="FILE", help="start these MCP servers for their tools")


def run(arguments: argparse.Namespace) -> int:
    catalog = _with_live_tools(arguments) if arguments.servers else open_catalog(arguments)
    emit_json(catalog.to_dict())
    return OK


def _with_live_tools(arguments: argparse.Namespace) -> Catalog:
    from router.agent.discovery import tool_permissions
    from router.agent.servers import read_servers, require_sdk

    require_sdk()
    from router.gateway.pool import live_tools

    servers = read_servers(os.path.expanduser(arguments.servers)).values()
    files = open_catalog(arguments) if sources_of(arguments).paths else Catalog()
    permission = tool_permissions(os.getcwd(), [arguments.host] if arguments.host else [])
    tools, warnings = live_tools(servers, permission)
    for line in warnings:
        warn(f"warning: {line}")
    if not tools:
        raise CatalogError(f"{arguments.servers}: no server gave a tool")
    by_slug = {entry.slug: entry for entry in (*files, *tools)}
    return Catalog(by_slug.values(), strategy=files.strategy or "weighted", synonyms=files.synonyms)
