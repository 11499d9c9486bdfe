"""The `install` command. Settings that fail the self-check are put back as they were."""

import argparse
import os
import re
import shlex
from collections.abc import Iterator
from itertools import islice

from router.agent import hook, servers
from router.agent.installing import self_check
from router.agent.installing.command import PROGRAM
from router.agent.installing.installation import Installation, Wanted
from router.agent.program import this_program
from router.basics.errors import RouteError
from router.basics.limits import STRICT_CONFIDENCE
from router.catalog.hosts.discovery import NothingInstalled
from router.catalog.hosts.shapes import START
from router.catalog.listing import on_disk
from router.cli import uninstall
from router.cli.output import OK
from router.cli.serving_flags import add_serving_arguments, service_of
from router.text.display import counted, one_line

_ENTRIES_TRIED = 50
_NOT_PASSED_ON = ("host", "user", "dry_run", "command", "slim", "json", "run")
_PATHS = ("catalog", "log", "servers")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    uninstall.add_arguments(parser)
    add_serving_arguments(parser, f"{STRICT_CONFIDENCE} for a hook", has_host=False)
    add = parser.add_argument
    add("--slim", action="store_true", help="also shrink the agent's own list of skills")
    add("--servers", metavar="FILE", help="put the MCP servers of this file behind the router's")
    add("--command", metavar="TEXT", help="how to start the program (default: its whole path)")


def run(arguments: argparse.Namespace) -> int:
    name = arguments.host
    installation = Installation(name, None) if arguments.user else Installation.nearest(name, True)
    project, earlier = installation.project or os.getcwd(), installation.command
    installation.install(_wanted(arguments, installation))
    if earlier and (now := installation.command) and not set(earlier.flags) <= set(now.flags):
        installation.notes.append(f"Its flags were: {shlex.join(earlier.flags)}")
    prompt, found = _trial_prompt(arguments, project)
    with uninstall.saved(installation, arguments.dry_run):
        answer = "" if arguments.dry_run else self_check.check(installation, project, prompt)
    card = next((line for line in answer.splitlines() if line.startswith("- ")), "")
    outcome = f"gave the card {one_line(card[2:], 60)}" if card else "the command runs"
    lines = [*_places(installation), found, f"Self-check passed: {outcome}"]
    uninstall.report(arguments, installation, [*lines, *_next_steps(installation, arguments.slim)])
    return OK


def _wanted(arguments: argparse.Namespace, installation: Installation) -> Wanted:
    program = _program(arguments.command) if arguments.command else this_program()
    # A command that a team committed is not replaced by a path of this machine.
    if (earlier := installation.command) and earlier.is_shareable and not arguments.command:
        program = list(earlier.program)
    flags = _flags(arguments, installation, is_shared=program != this_program())
    variables: list[str] = []
    if arguments.servers:
        servers.require_sdk()
        path = os.path.expanduser(arguments.servers)
        faulty = (one for one in servers.read_servers(path).values() if one.fault)
        installation.notes += [f"{one.name}: {one.fault}" for one in faulty]
        variables = servers.variables_in(path)
    return Wanted(program, flags["hook"], flags["server"], variables, arguments.slim)


def _places(installation: Installation) -> Iterator[str]:
    parts = [("hook", file) for file in installation.hooks()]
    parts += [("MCP server", installation.server.file)] * (not installation.server.is_personal)
    for part, file in parts:
        yield f"The {part} is {'now' if file.is_changed else 'already'} in {file.path}"


def _next_steps(installation: Installation, is_slim: bool) -> Iterator[str]:
    host, project = installation.host, installation.project
    if is_slim:
        yield f"{host.title}'s own list of skills is slimmed until you uninstall."
    if host.searches == START and project:
        yield f"{host.title} reads this only when started in {project}; --user is for any folder."
    yield f"Start {host.title} anew{host.approval and f', and {host.approval}'}."


def _program(given: str) -> list[str]:
    if not re.search(PROGRAM, given):
        raise RouteError("--command must name knowledge-router, or uninstall could not find it")
    try:
        return [given] if os.path.isfile(given) else shlex.split(given)
    except ValueError as error:
        raise RouteError(f"--command cannot be split into words: {error}") from None


def _flags(
    arguments: argparse.Namespace, installation: Installation, is_shared: bool
) -> dict[str, list[str]]:
    """The flags of the hook and of the server. If `is_shared`, paths suit any clone."""

    def path_for(given: str) -> str:
        path, project = os.path.abspath(os.path.expanduser(given)), installation.project
        return path.removeprefix(os.path.join(project, "")) if is_shared and project else path

    hook = installation.host.hook
    # The hook's threshold would make `find` strict too.
    others = {"hook": ("servers",), "server": ("min_confidence",) if hook else ()}
    flags = {"hook": [], "server": ["--no-instructions"] * bool(hook and hook.greets_at)}
    for name, given in vars(arguments).items():
        if name in _NOT_PASSED_ON or given is None or given is False:
            continue
        flag = f"--{name.replace('_', '-')}"
        for value in given if isinstance(given, list) else [given]:
            written = path_for(value) if name in _PATHS else str(value)
            for part in (part for part in flags if name not in others[part]):
                flags[part] += [flag] if value is True else [flag, written]
    return flags


def _trial_prompt(arguments: argparse.Namespace, project: str) -> tuple[str | None, str]:
    """A prompt that should get a card, if there is one, and a line on what was found."""
    service = service_of(arguments).placed_in(".")
    service = service._replace(no_cache=service.no_cache or arguments.dry_run)
    try:
        # A source that goes missing later costs only itself, but one that is missing now is a slip.
        on_disk(service.sources(project)._replace(is_lenient=False))
        router = service.serve(project, strict=True).router
    except NothingInstalled as error:
        return None, f"It has nothing to suggest yet: {error}"
    offered = [entry for entry in router.catalog if entry.enabled]
    count = counted(len(offered), "entry", "entries")
    for entry in islice(offered, _ENTRIES_TRIED):
        prompt = one_line(f"{entry.slug} {entry.description}", 300)
        turn = hook.Turn(arguments.host, prompt, project)
        if hook.suggestion_for(turn, router, service.catalog, service.scope, set()).cards:
            return prompt, f"It routes among {count}."
    return None, f"It found {count}, but no card for the first; `status` may say why."
