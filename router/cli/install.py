"""The `install` command. Settings that fail the self-check are put back as they were."""

import argparse
import os
import re
import shlex
from functools import partial
from itertools import islice

from router.agent import hook, installation, self_check
from router.agent.discovery import NothingInstalled
from router.basics.errors import RouteError
from router.basics.limits import STRICT_CONFIDENCE
from router.catalog.hosts import HOSTS
from router.cli import uninstall
from router.cli.hook import open_router
from router.cli.output import OK
from router.cli.serving_flags import add_serving_arguments, service_of
from router.text.display import counted, one_line

_ENTRIES_TRIED = 50
_NOT_PASSED_ON = ("host", "user", "dry_run", "command", "json", "run")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    uninstall.add_arguments(parser)
    add_serving_arguments(parser, f"{STRICT_CONFIDENCE} for a hook", has_host=False)
    add = parser.add_argument
    add("--log", metavar="FILE", help="have the hook keep each prompt and what was suggested")
    add("--command", metavar="TEXT", help="how to start the program (default: its whole path)")


def run(arguments: argparse.Namespace) -> int:
    host, target = arguments.host, installation.TARGETS[arguments.host]
    file = installation.settings_for(host, arguments.user)
    project = installation.project_for(host)
    program, flags = _program(arguments.command), _flags(arguments, project)
    if target.timeout:
        command = installation.hook_command(host, program, flags)
        text = installation.with_hook(file, host, command)
        what, check = "prompt hook", partial(self_check.check_hook, command, host, project)
    elif arguments.log:
        raise RouteError(f"--log is the hook's, and {HOSTS[host].title} gets the MCP server")
    else:
        words = installation.server_command(host, program, flags)
        text = installation.with_server(file, host, words)
        what, check = "MCP server", partial(self_check.check_server, words, project)
    prompt, found = _trial_prompt(arguments, project)
    lines = [f"The {what} is {'now' if text != file.text else 'already'} in {file.path}"]
    if not arguments.dry_run:
        if text != file.text:
            file.replace(text)
        try:
            answer = check(prompt)
        except self_check.CheckFailed as error:
            if text != file.text:
                file.replace(file.text)
            message = f"the self-check failed, so {file.path} is left as it was: {error}"
            raise self_check.CheckFailed(message) from None
        card = next((line for line in answer.splitlines() if line.startswith("- ")), "")
        outcome = f"gave the card {one_line(card[2:], 60)}" if card else "the command runs"
        lines += [found, f"Self-check passed: {outcome}", target.next_step]
    uninstall.report(arguments, file, text, lines)
    return OK


def _program(given: str | None) -> list[str]:
    if given is None:
        return installation.this_program()
    if not re.search(installation.PROGRAM, given):
        raise RouteError("--command must name knowledge-router, or uninstall could not find it")
    try:
        return [given] if os.path.isfile(given) else shlex.split(given)
    except ValueError as error:
        raise RouteError(f"--command cannot be split into words: {error}") from None


def _flags(arguments: argparse.Namespace, project: str) -> list[str]:
    """The flags for the hook or server. Beside `--command`, paths suit any clone of the project."""

    def path_for(given: str) -> str:
        path = os.path.abspath(os.path.expanduser(given))
        is_shared = arguments.command and not arguments.user
        return path.removeprefix(os.path.join(project, "")) if is_shared else path

    flags: list[str] = []
    for name, given in vars(arguments).items():
        if name in _NOT_PASSED_ON or given is None or given is False:
            continue
        flag = f"--{name.replace('_', '-')}"
        for value in given if isinstance(given, list) else [given]:
            written = path_for(value) if name in ("catalog", "log") else str(value)
            flags += [flag] if value is True else [flag, written]
    return flags


def _trial_prompt(arguments: argparse.Namespace, project: str) -> tuple[str | None, str]:
    """A prompt that should get a card, if there is one, and a line on what was found."""
    service = service_of(arguments).placed_in(".")
    service = service._replace(no_cache=service.no_cache or arguments.dry_run)
    try:
        router = open_router(service, project, arguments.host)
    except NothingInstalled as error:
        return None, f"It has nothing to suggest yet: {error}"
    count = counted(len(router.catalog), "entry", "entries")
    for entry in islice(router.catalog, _ENTRIES_TRIED):
        prompt = one_line(f"{entry.slug} {entry.description}", 300)
        turn = hook.Turn(arguments.host, "", prompt, "", project, project)
        if hook.suggestion_for(turn, router, service.catalog, service.scope, set()).cards:
            return prompt, f"It routes among {count}."
    return None, f"It found {count}, but the first are all hidden or loaded by the host itself."
