"""The `hook` command. Hosts discard the user's prompt on exit code 2, so it always exits 0."""

import json
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from router.agent import events, hook, patience
from router.agent.conversation import Conversation, digest
from router.agent.events import Turn
from router.agent.suggestion import Suggestion
from router.basics.errors import RouterError
from router.catalog.hosts import HOSTS
from router.cli import output
from router.cli.serving import Service
from router.cli.serving_flags import hook_service

FAILURE = "knowledge-router hook added nothing"


def main(argv: Sequence[str]) -> int:
    """Answer the event on standard input, or say on standard error what went wrong."""
    try:
        service = hook_service(argv)
        sent = events.read_event(sys.stdin.buffer if sys.stdin else None)
        if turn := events.turn_of(sent, service.host):
            _answer(turn, service.placed_in(turn.project), argv, sent)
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


def _answer(turn: Turn, service: Service, argv: Sequence[str], sent: dict[str, Any]) -> None:
    conversation = Conversation(turn.conversation, turn.context)
    is_trial = events.SELF_CHECK in sent
    is_emptied = turn.occasion == "compaction" or turn.source in ("compact", "clear")
    with _costing_only_itself("may repeat these cards"):
        if is_emptied and not is_trial:
            conversation.forget()
        conversation.remember(() if is_trial else hook.used_in(turn))
    is_greeted = turn.occasion == "start" and turn.source in events.HOOKS[turn.host].greets_at
    lines = [hook.INSTRUCTIONS] * is_greeted
    # A context that starts in the middle of a task gets its safeguards at once.
    is_routed = bool(turn.prompt) or turn.occasion == "subagent" or turn.source == "compact"
    is_logged = bool(service.log) and not is_trial
    suggestion: Suggestion | None = None
    used: list[str] = []
    try:
        if is_routed or (is_logged and (turn.names or turn.files)):
            work = partial(_decide, turn, service, conversation.told(), is_routed)
            suggestion, used = _patiently(work, turn, service, argv, sent)
    finally:
        if lines := lines + ([suggestion.text] if suggestion and suggestion.cards else []):
            output.emit(events.reply(turn, "\n".join(lines)))
    if suggestion and not is_trial:
        with _costing_only_itself("may repeat these cards"):
            conversation.remember(card.slug for card in suggestion.cards)
    if is_logged:
        with _costing_only_itself("kept no log"):
            _log(turn, service, suggestion, used)


Decision = tuple[Suggestion | None, list[str]]


def _decide(turn: Turn, service: Service, told: set[str], is_routed: bool) -> Decision:
    """With no `--host`, every host's folders are searched, the caller's first."""
    hosts = list(dict.fromkeys((turn.host, *(() if service.host else HOSTS))))
    paths = (*hook.paths_named(turn), *turn.files)
    router = service.serve(turn.folder, hosts, strict=True, paths=paths).router
    used = list(hook.slugs_used(turn, router)) if service.log else []
    if not is_routed:
        return None, used
    return hook.suggestion_for(turn, router, service.catalog, service.scope, told), used


def _patiently(
    work: "partial[Decision]",
    turn: Turn,
    service: Service,
    argv: Sequence[str],
    sent: dict[str, Any],
) -> Decision:
    def twin() -> tuple[list[str], bytes]:
        from router.agent.program import this_program

        trial = sent | {events.SELF_CHECK: True, "cwd": turn.folder}
        return [*this_program(), "hook", *argv], json.dumps(trial).encode()

    name = digest(*argv, turn.folder)
    # Globs that name no project of their own start here.
    os.chdir(turn.project)
    if events.SELF_CHECK not in sent and not service.no_cache:
        return patience.in_time(work, name, twin)
    try:
        return work()
    finally:
        patience.finish(name)


def _log(turn: Turn, service: Service, suggestion: Suggestion | None, used: list[str]) -> None:
    from router.agent.log import Log

    log = Log(service.log or "", turn.host, turn.conversation, not service.no_prompts)
    if suggestion and turn.prompt:
        failed = turn.occasion == "failure"
        log.turn(turn.prompt, suggestion, service.scope, watched=True, failed=failed)
    for slug in used:
        is_typed = turn.occasion == "prompt"
        log.use(slug, "typed" if is_typed else "read" if turn.files else "invoked")


@contextmanager
def _costing_only_itself(consequence: str) -> Iterator[None]:
    try:
        yield
    except (OSError, RouterError) as error:
        output.warn(f"knowledge-router hook {consequence}: {error}")
