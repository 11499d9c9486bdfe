"""The `why-not` command. It exits 0 when the entry is delivered; if unwanted, when it is not."""

import argparse
from collections.abc import Sequence

from router.agent.events import HOOKS
from router.basics.errors import RouteError
from router.catalog.files import read_bytes
from router.cli import options
from router.cli.as_hook import as_hook, use_installed_sources
from router.cli.output import FAILED, OK, emit, emit_json, warn
from router.diagnosis import diagnose
from router.diagnosis.trial import DELIVERED
from router.evaluation.files import load_queries
from router.evaluation.queries import Labelled
from router.evaluation.scoring import Ask, ask_router
from router.evaluation.usage import Event, read_log


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("slug", metavar="SLUG", help="the entry that you expected, or did not")
    options.add_problem_arguments(parser)
    parser.add_argument(
        "--unwanted",
        action="store_true",
        default=None,
        help='the entry should not have been picked: find a "not for" clause',
    )
    parser.add_argument(
        "--try",
        dest="wording",
        action="append",
        metavar="TEXT",
        help="route again with this added to the description; repeats, to compare wordings",
    )
    parser.add_argument(
        "--replace", action="store_true", help="with --try, TEXT is the whole description"
    )
    parser.add_argument(
        "--queries",
        action="append",
        metavar="PATH",
        help="labelled problems, as for evaluate, to try each edit on; repeats",
    )
    parser.add_argument(
        "--from-log", metavar="FILE:LINE", help="take the problem and its host from a line of a log"
    )
    options.add_routing_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.replace and not arguments.wording:
        raise RouteError("--replace needs the new description: add --try TEXT")
    logged, told = _logged_turn(arguments) if arguments.from_log else (None, set())
    if logged and logged.kind == "search":
        ask: Ask = ask_router
        use_installed_sources(arguments)
    else:
        ask = as_hook(arguments, "failure" if logged and logged.kind == "failure" else "prompt")
    router = options.router_of(arguments)
    problem = options.problem_of(arguments, router.strategy)
    shared = options.route_options(arguments)
    if logged:
        shared["scope"] = logged.fields.get("scope", {}) | shared["scope"]
    queries = arguments.queries and load_queries(
        arguments.queries,
        router.catalog,
        None,
        lambda text: warn(f"warning: {text}"),
        arguments.slug,
    )
    for query in () if logged or ask is ask_router else _earlier_turns(queries or (), problem):
        told.update(ask(router, query.problem, query.options_over(shared), told).cards or ())
    own = {name: getattr(arguments, name) for name in ("unwanted", "wording", "replace")}
    diagnosis = diagnose(
        router, arguments.slug, problem, shared | own | {"queries": queries}, ask, told
    )
    if arguments.json:
        emit_json(diagnosis.to_dict())
    else:
        emit(str(diagnosis))
        if diagnosis.stage == "selected" and not diagnosis.unwanted:
            emit('\nIf it should not be, add --unwanted for a "not for" clause.')
        elif diagnosis.remark and diagnosis.stage != "always" and not diagnosis.tried:
            emit("Add --try TEXT to route again with TEXT in the description.")
    return OK if (diagnosis.stage in DELIVERED) != diagnosis.unwanted else FAILED


def _earlier_turns(queries: Sequence[Labelled], problem: str) -> list[Labelled]:
    """Those of the conversation in which the problem was first asked."""
    for place, asked in enumerate(queries):
        if asked.problem == problem and asked.conversation:
            return [one for one in queries[:place] if one.conversation == asked.conversation]
    return []


def _logged_turn(arguments: argparse.Namespace) -> tuple[Event, set[str]]:
    """The line's event and the cards given before it. Its problem and host go into `arguments`."""
    path, _, line = arguments.from_log.rpartition(":")
    if not (path and line.isdecimal()) or arguments.text is not None:
        raise RouteError("--from-log takes FILE:LINE, as `report` gives it, in place of PROBLEM")
    events = read_log(read_bytes(path, path), path).events
    event = next((e for e in events if e.line == int(line) and "problem" in e.fields), None)
    if event is None:
        raise RouteError(f"line {line} of {path} is no logged prompt or search")
    arguments.problem = event.fields["problem"]
    # A prompt that names no host is judged as by the first hook; they differ little.
    host = event.fields.get("host") or (None if event.kind == "search" else next(iter(HOOKS)))
    arguments.host = arguments.host or host
    arguments.discover |= not (arguments.host or arguments.catalog)
    earlier = (e for e in events if e.conversation == event.conversation and e.line < event.line)
    told = {slug for e in earlier if e.kind != "search" for slug in e.slugs}
    # A card that came again had been forgotten, as on compaction.
    return event, told.difference(event.slugs)
