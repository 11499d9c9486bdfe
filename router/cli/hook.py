"""The `hook` command. Hosts discard the user's prompt on exit code 2, so it always exits 0."""

import argparse
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

from router.agent import hook, records
from router.catalog.hosts import HOSTS
from router.cli import options, output, serving
from router.cli.sources import with_catalog_flags
from router.errors import RouterError
from router.limits import STRICT_CONFIDENCE
from router.router import Router

FAILURE = "knowledge-router hook added nothing"


def main(argv: Sequence[str]) -> int:
    """Answer the prompt on standard input, or say on standard error what went wrong."""
    try:
        flags = _parser()
        _answer(flags.parse_args(with_catalog_flags(flags, list(argv))))
    except SystemExit:
        # argparse has printed its help, or what is wrong with the flags.
        pass
    except RouterError as error:
        output.warn(f"{FAILURE}: {error}")
    except BaseException as error:
        output.warn(f"{FAILURE}: {error!r}")
    with suppress(output.OutputError):
        output.flush()
    return output.OK


def _parser() -> argparse.ArgumentParser:
    made = argparse.ArgumentParser(
        prog="knowledge-router hook",
        description="Read a host's JSON for one prompt, and answer with a few cards or nothing.",
        allow_abbrev=False,
        # Asking the terminal for its width would import shutil on every prompt.
        formatter_class=lambda prog: argparse.HelpFormatter(prog, width=80),
    )
    serving.add_serving_arguments(made, STRICT_CONFIDENCE)
    made.add_argument("--log", metavar="FILE", help="keep each prompt and what was suggested")
    return made


def _open_router(arguments: argparse.Namespace, turn: hook.Turn) -> Router:
    """With no `--host`, every host's folders are searched, the caller's first."""
    others = () if arguments.host else HOSTS
    hosts = list(dict.fromkeys((turn.host, *others)))
    sources = serving.served_sources(arguments, turn.folder, hosts)
    return serving.served_router(arguments, sources, "weighted")


def _answer(arguments: argparse.Namespace) -> None:
    turn = hook.read_turn(sys.stdin and sys.stdin.buffer, arguments.host)
    named = arguments.catalog = [serving.placed(p, turn.project) for p in arguments.catalog or ()]
    log = arguments.log and serving.placed(arguments.log, turn.project)
    # Globs that name no project of their own start here.
    os.chdir(turn.project)
    scope = options.scope_of(arguments)
    conversation = records.Conversation(turn.conversation)
    router = _open_router(arguments, turn)
    suggestion = hook.suggestion_for(turn, router, named, scope, conversation.told())
    if log and not turn.is_self_check:
        records.log(log, turn.prompt, scope, suggestion)
    if suggestion.cards:
        output.emit(hook.reply(turn, suggestion))
        try:
            conversation.remember(card.slug for card in suggestion.cards)
        except OSError as error:
            output.warn(f"knowledge-router hook may repeat these cards: {error}")
