"""The `route` command."""

import argparse

from router.cli import options
from router.cli.output import FAILED, OK, emit, emit_document, emit_json, warn
from router.render.terminal import render_result


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_problem_arguments(parser)
    options.add_routing_arguments(parser)
    parser.add_argument("--explain", action="store_true", help="print each row's whole arithmetic")
    parser.add_argument(
        "--format",
        choices=("text", "json", "markdown", "cards"),
        default="text",
        help="for a prompt: markdown gives the chosen entries in full, cards a few lines each",
    )


def run(arguments: argparse.Namespace) -> int:
    router = options.router_of(arguments)
    problem = options.problem_of(arguments, router.strategy)
    result = router.route(problem, **options.route_options(arguments))
    if arguments.json or arguments.format == "json":
        emit_json(result.to_dict())
    elif arguments.format in ("markdown", "cards"):
        text = result.to_cards() if arguments.format == "cards" else result.to_markdown()
        if text:
            emit_document(text.removesuffix("\n"))
        for warning in result.warnings:
            warn(f"warning: {warning}")
    else:
        emit(render_result(result, arguments.explain))
    return OK if result.rows else FAILED
