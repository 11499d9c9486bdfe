"""The `hook` command. Hosts discard the user's prompt on exit code 2, so it always exits 0."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress

from router.agent import hook, records
from router.api.router import Router
from router.basics.errors import RouterError
from router.basics.limits import STRICT_CONFIDENCE
from router.catalog.hosts import HOSTS
from router.cli import output
from router.cli.serving import Service
from router.cli.serving_flags import hook_service

FAILURE = "knowledge-router hook added nothing"


def main(argv: Sequence[str]) -> int:
    """Answer the prompt on standard input, or say on standard error what went wrong."""
    try:
        _answer(hook_service(argv))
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


def open_router(service: Service, folder: str, host: str) -> Router:
    """With no `--host`, every host's folders are searched, the caller's first."""
    hosts = list(dict.fromkeys((host, *(() if service.host else HOSTS))))
    if service.min_confidence is None:
        service = service._replace(min_confidence=STRICT_CONFIDENCE)
    return service.open(folder, hosts, "weighted")


def _answer(service: Service) -> None:
    turn = hook.read_turn(sys.stdin.buffer if sys.stdin else None, service.host)
    service = service.placed_in(turn.project)
    # Globs that name no project of their own start here.
    os.chdir(turn.project)
    conversation = records.Conversation(turn.conversation)
    router = open_router(service, turn.folder, turn.host)
    told = conversation.told()
    suggestion = hook.suggestion_for(turn, router, service.catalog, service.scope, told)
    if service.log and not turn.is_self_check:
        records.log(service.log, turn.prompt, service.scope, suggestion)
    if suggestion.cards:
        output.emit(hook.reply(turn, suggestion))
        try:
            conversation.remember(card.slug for card in suggestion.cards)
        except OSError as error:
            output.warn(f"knowledge-router hook may repeat these cards: {error}")
