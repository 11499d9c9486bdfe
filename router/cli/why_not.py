"""The `why-not` command. It exits 0 when the entry is delivered; if unwanted, when it is not."""

import argparse

from router.basics.errors import RouteError
from router.cli import options
from router.cli.output import FAILED, OK, emit, emit_json, warn
from router.diagnosis.trial import DELIVERED
from router.evaluation.files import load_queries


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
    options.add_routing_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.replace and not arguments.wording:
        raise RouteError("--replace needs the new description: add --try TEXT")
    router = options.router_of(arguments)
    problem = options.problem_of(arguments, router.strategy)
    queries = arguments.queries and load_queries(
        arguments.queries,
        router.catalog,
        None,
        lambda text: warn(f"warning: {text}"),
        arguments.slug,
    )
    diagnosis = router.why_not(
        arguments.slug,
        problem,
        queries=queries,
        unwanted=arguments.unwanted,
        wording=arguments.wording,
        replace=arguments.replace,
        **options.route_options(arguments),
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
