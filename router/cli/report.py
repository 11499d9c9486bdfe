"""The `report` command."""

import argparse
import os
from collections import Counter
from collections.abc import Sequence
from typing import Any

from router.catalog.files import read_bytes
from router.catalog.hosts import HOSTS
from router.catalog.hosts.costs import list_cost
from router.catalog.hosts.discovery import NothingInstalled
from router.cli.as_hook import use_installed_sources
from router.cli.output import OK, emit, emit_document, emit_json, warn
from router.cli.sources import add_catalog_argument, open_catalog
from router.evaluation.usage import LogFile, read_log
from router.report.findings import NOT_KNOWN, findings, never_used
from router.report.page import as_page
from router.report.text import as_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("logs", nargs="+", metavar="LOG", help="files that --log wrote; they merge")
    add_catalog_argument(parser, "what is installed for the logs' host")
    parser.add_argument(
        "--format",
        choices=("text", "json", "html"),
        default="text",
        help="html is one page with charts, which needs nothing else",
    )


def run(arguments: argparse.Namespace) -> int:
    logs = [_read(path) for path in {os.path.realpath(p): p for p in arguments.logs}.values()]
    flags = _source_flags(arguments)
    report = findings(logs, flags) | _never_used(logs, flags, arguments)
    if arguments.json or arguments.format == "json":
        emit_json(report)
    elif arguments.format == "html":
        emit_document(as_page(report))
    else:
        emit(as_text(report))
    return OK


def _read(path: str) -> LogFile:
    log = read_log(read_bytes(path, path), path)
    if log.foreign and not log.events:
        warn(f"warning: {path} has no line of a log; `install --log FILE` starts one")
    return log


def _never_used(
    logs: Sequence[LogFile], flags: Sequence[str], arguments: argparse.Namespace
) -> dict[str, Any]:
    logged = Counter(event.fields.get("host") for log in logs for event in log.events)
    host = arguments.host or next((name for name, _ in logged.most_common() if name in HOSTS), None)
    if not (arguments.catalog or arguments.discover):
        arguments.host = host
        use_installed_sources(arguments)
        arguments.discover |= not host
    try:
        entries = list(open_catalog(arguments))
    except NothingInstalled:
        return NOT_KNOWN
    # With no host named, the costs are those of the first in the table.
    lister = host or next(iter(HOSTS))
    return never_used(logs, entries, lambda listed: list_cost(lister, listed).tokens, flags)


def _source_flags(arguments: argparse.Namespace) -> list[str]:
    flags = [word for path in arguments.catalog or () for word in ("--catalog", path)]
    flags += [word for glob in arguments.exclude or () for word in ("--exclude", glob)]
    flags += ["--host", arguments.host] if arguments.host else []
    return flags + ["--discover"] * arguments.discover + ["--no-ignore"] * arguments.no_ignore
