"""The flags that choose a strategy and describe a query, shared by the commands that route."""

import argparse
import sys
from typing import Any

from router.api.router import Router
from router.basics.errors import CatalogError, RouteError
from router.basics.limits import MAX_PROBLEM_CHARACTERS
from router.catalog.catalog import STRATEGY_NAMES
from router.catalog.files import decode, parse_json
from router.catalog.parts import SCOPE_KEYS
from router.cli.output import warn
from router.cli.sources import (
    add_catalog_argument,
    open_catalog,
    progress_line,
    report_lines,
    sources_of,
)
from router.store.opening import Opened

_SETTING_FLAGS = ("min_confidence", "mode", "min_score", "enabled")


def add_problem_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", nargs="?", metavar="PROBLEM", help="'-' reads standard input")
    parser.add_argument("--problem", help="the same as PROBLEM")


def add_routing_arguments(parser: argparse.ArgumentParser, *more_strategies: str) -> None:
    add_catalog_argument(parser)
    add = parser.add_argument
    add("--strategy", choices=(*STRATEGY_NAMES, *more_strategies), help="default: the catalog's")
    add("--limit", "--top-k", type=int, metavar="N", help="rows at most; 0 for all")
    add("--budget", type=int, metavar="TOKENS", help="what the chosen entries may cost in all")
    add("--path", action="append", help="a file being worked on, matched against globs; repeats")
    add("--no-notes", action="store_true", help="leave out the notes tier")
    add("--no-cache", action="store_true", help="neither read nor write the saved index")
    add("--context", metavar="JSON", help="what rules routes on when the problem is empty")
    add("--now", metavar="DATE", help="the ISO date or time that ages count from (default: today)")

    add = parser.add_argument_group("filters").add_argument
    add("--domain", help="only entries in this domain")
    add("--cluster", help="only entries in this cluster")
    add("--type", action="append", metavar="KIND", help="only entries of this kind; repeats")
    add_scope_arguments(parser)

    add = parser.add_argument_group("settings").add_argument
    add("--min-confidence", type=float, metavar="X", help="weighted: refuse matches below this")
    add("--mode", help="rules: hybrid, semantic or keyword; depth: auto, fast or deep")
    add("--min-score", type=float, metavar="X", help="rules: drop scores below this")
    add(
        "--no-routing",
        dest="enabled",
        action="store_false",
        default=None,
        help="rules: pack by priority alone",
    )
    add("--set", action="append", metavar="NAME=VALUE", help="any setting of the strategy; repeats")


def add_scope_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("scope").add_argument
    for key in SCOPE_KEYS:
        add(f"--{key.replace('_', '-')}", metavar="NAME", help=f"the query's {key}")
    add("--context-tags", metavar="JSON", help='more scope tags, such as {"env": "prod"}')


def router_of(arguments: argparse.Namespace) -> Router:
    """A router over the sources named, from the saved index unless `--no-cache` is given."""
    sources = sources_of(arguments)
    if sources.is_empty or getattr(arguments, "no_cache", False):
        return Router(open_catalog(arguments), arguments.strategy, settings_of(arguments))
    with progress_line("Reading files") as progress:
        opened = Opened(sources, True, progress)
    for line in opened.lines("report", report_lines):
        warn(line)
    return Router(opened.corpus(), arguments.strategy, settings_of(arguments))


def problem_of(arguments: argparse.Namespace, strategy: str) -> str:
    if arguments.text is not None and arguments.problem is not None:
        raise RouteError("the problem is given twice; use PROBLEM or --problem, not both")
    problem: str | None = arguments.problem if arguments.text is None else arguments.text
    if problem == "-":
        if sys.stdin is None:
            raise RouteError("standard input is closed; give the problem in quotes instead of '-'")
        # Four bytes a character at most, so this is enough to tell that it is too long.
        data = sys.stdin.buffer.read(4 * MAX_PROBLEM_CHARACTERS + 8)
        return decode(data, "standard input").removesuffix("\n")
    if problem is None and not (arguments.context or arguments.path or strategy == "rules"):
        raise RouteError("no problem was given; put it in quotes, or use '-' for standard input")
    return problem or ""


def settings_of(arguments: argparse.Namespace) -> dict[str, Any]:
    given = {name: getattr(arguments, name) for name in _SETTING_FLAGS}
    settings = {name: value for name, value in given.items() if value is not None}
    for assignment in arguments.set or ():
        name, equals, value = assignment.partition("=")
        if not equals:
            raise RouteError(f"--set takes NAME=VALUE, not {assignment!r}")
        try:
            settings[name] = parse_json(value, "--set")
        except CatalogError:
            settings[name] = value
    return settings


def route_options(arguments: argparse.Namespace) -> dict[str, Any]:
    """The keyword arguments of `Router.route`."""
    return {
        "limit": arguments.limit,
        "domain": arguments.domain,
        "cluster": arguments.cluster,
        "include_notes": not arguments.no_notes,
        "scope": scope_of(arguments),
        "kinds": arguments.type,
        "paths": arguments.path,
        "context": _json_object(arguments.context, "--context"),
        "budget": arguments.budget,
        "now": arguments.now,
    }


def scope_of(arguments: argparse.Namespace) -> dict[str, Any]:
    scope = _json_object(arguments.context_tags, "--context-tags")
    return scope | {key: getattr(arguments, key) for key in SCOPE_KEYS if getattr(arguments, key)}


def _json_object(text: str | None, flag: str) -> dict[str, Any]:
    data = {} if text is None else parse_json(text, flag)
    if not isinstance(data, dict):
        raise RouteError(f'{flag} takes a JSON object, such as {{"name": "value"}}')
    return data
