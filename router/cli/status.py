"""The `status` command. It runs no command that it finds, which any repository could write."""

import argparse
import os
import shutil
from collections import Counter
from collections.abc import Iterator
from typing import Any

from router.agent.hook import waits_for_files
from router.agent.installing.command import Command
from router.agent.installing.hook_entry import HookEntry
from router.agent.installing.installation import Installation
from router.agent.installing.server_entry import TARGETS, ServerEntry
from router.basics.errors import RouterError
from router.catalog.entry import Entry
from router.catalog.hosts import HOSTS
from router.catalog.hosts.costs import list_cost
from router.catalog.hosts.discovery import NothingInstalled
from router.catalog.hosts.shapes import START
from router.catalog.hosts.switches import HostSettings
from router.catalog.hosts.workplace import Workplace, project_folders
from router.catalog.loading import survey
from router.catalog.trees import Disk
from router.cli.output import OK, emit, emit_json
from router.cli.serving import Service
from router.cli.serving_flags import add_serving_arguments, service_of
from router.cli.sources import add_catalog_argument
from router.text.display import counted, one_line

_NAMES_SHOWN = 8
_LEFT_OUT_SHOWN = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_catalog_argument(parser, "those that `install` was given")
    parser.add_argument("--servers", metavar="FILE", help="also say how these servers last fared")


def run(arguments: argparse.Namespace) -> int:
    names = Workplace.of(".", [arguments.host]).hosts if arguments.host else TARGETS
    states = [_state(name, arguments) for name in names]
    if arguments.json:
        emit_json({"hosts": states})
    else:
        emit("\n\n".join("\n  ".join(_lines(state, bool(arguments.host))) for state in states))
    return OK


def _state(name: str, arguments: argparse.Namespace) -> dict[str, Any]:
    host = HOSTS[name]
    settings = HostSettings(host, Workplace.of(".", [name]).places(host.settings), Disk())
    parts: list[dict[str, Any]] = []
    commands: list[Command] = []
    faults: list[str] = []
    for project in (*project_folders("."), None) if name in TARGETS else ():
        try:
            one = Installation(name, project)
            entries: tuple[HookEntry | ServerEntry, ...] = (*one.hook_entries, one.server)
            found = [(entry.file, command) for entry in entries if (command := entry.command())]
        except RouterError as error:
            faults.append(str(error))
            continue
        for file, command in found:
            obstacle = _obstacle(one, file.path, command, settings)
            parts.append({"part": command.part, "path": file.path, "obstacle": obstacle})
            commands += [] if obstacle else [command]
    service, servers = _flags_of(commands, arguments)
    state = {"host": name, "installed": parts, "would_run": bool(commands), "faults": faults}
    state |= _view(name, service._replace(host=name), settings.is_slim)
    if servers:
        from router.agent.server_state import status_lines

        try:
            state["servers"] = status_lines(servers)
        except RouterError as error:
            faults.append(str(error))
    return state


def _obstacle(one: Installation, path: str, command: Command, settings: HostSettings) -> str:
    """Why the host would not run this part if it were started in the working folder."""
    host, hook, here = one.host, one.host.hook, os.getcwd()
    is_shared_only = command.part == "hook" and not one.hook_entries[0].command()
    if one.project not in (None, here) and (host.searches == START or is_shared_only):
        return f"{host.title} reads this file only when started in {one.project}"
    if not shutil.which(command.program[0]):
        return f"{command.program[0]} is not there"
    if command.part == "mcp":
        verdict = settings.verdict("tool", {"server": ["knowledge-router"], "name": ["find"]})
        return f"{verdict.path} denies it" if verdict and verdict.effect == "deny" else ""
    if hook and hook.off[0] and settings.values(*hook.off[0])[:1] == [hook.off[1]]:
        return f"the setting {'.'.join(hook.off[0])} switches hooks off"
    if hook and hook.approved_in and path not in repr(settings.values(*hook.approved_in)):
        return "you have not approved it yet"
    return ""


def _flags_of(commands: list[Command], arguments: argparse.Namespace) -> tuple[Service, str | None]:
    """What is asked for here, else what the nearest command was installed with."""
    parser = argparse.ArgumentParser(exit_on_error=False, add_help=False)
    add_serving_arguments(parser, None)
    parser.add_argument("--servers")
    flags = next((c.flags for c in commands if c.part == "mcp"), None)
    try:
        given = parser.parse_known_args(flags or next((c.flags for c in commands), []))[0]
    except argparse.ArgumentError:
        given = parser.parse_args([])
    project = project_folders(".")[-1]
    servers = arguments.servers or (given.servers and os.path.join(project, given.servers))
    vars(given).update({name: value for name, value in vars(arguments).items() if value})
    return service_of(given).placed_in("." if arguments.catalog else project), servers


def _view(name: str, service: Service, is_slim: bool) -> dict[str, Any]:
    try:
        catalog = survey(service.sources(".")).catalog
        entries, notices = list(catalog), catalog.notices
    except NothingInstalled:
        entries, notices = [], []
    except RouterError as error:
        return {"entries": [], "left_out": [{"path": "", "reason": str(error)}], "list": None}
    left_out = [
        {"path": notice.path, "reason": notice.message}
        for notice in notices
        if notice.code == "disabled" or notice.level == "error" or notice.skipped
        if notice.code not in ("repeated", "skill-resource")
    ]
    waiting = [entry for entry in entries if entry.enabled and waits_for_files(name, entry)]
    left_out += [{"path": e.path, "reason": "it waits for a file that it is for"} for e in waiting]
    offered = [entry for entry in entries if entry.enabled and entry not in waiting]
    return {
        "entries": [
            {
                "name": e.invoke or e.slug,
                "kind": e.kind,
                "path": e.path,
                "invocable": bool(e.invoke),
            }
            for e in offered
        ],
        "left_out": left_out,
        "list": _own_list(name, service, offered, is_slim),
    }


def _own_list(name: str, service: Service, offered: list[Entry], is_slim: bool) -> dict[str, Any]:
    """The host's list has what is installed, whatever the router was given."""
    if service.catalog and not service.discover:
        return _view(name, Service(host=name), is_slim)["list"] or {}
    listed = [entry for entry in offered if entry.invoke]
    return list_cost(name, listed, is_slim)._asdict() | {"is_slim": is_slim}


def _lines(state: dict[str, Any], is_whole: bool) -> Iterator[str]:
    host = HOSTS[state["host"]]
    parts, entries, cost = state["installed"], state["entries"], state["list"]
    verdict = "installed, and would run from here" if state["would_run"] else "would not run here"
    is_partial = state["would_run"] and any(part["obstacle"] for part in parts)
    verdict = "installed, but only part would run from here" if is_partial else verdict
    yield f"{host.title}: {verdict if parts else 'not installed'}"
    for part in parts:
        obstacle = part["obstacle"] and f" (will not run: {part['obstacle']})"
        yield f"{part['part']}: {part['path']}{obstacle}"
    if parts and host.approval:
        yield f"If you have not yet: {host.approval}."
    yield from (f"error: {fault}" for fault in state["faults"])
    kinds = Counter(entry["kind"] or "other" for entry in entries)
    names = [entry["name"] for entry in entries][: None if is_whole else _NAMES_SHOWN]
    shown = one_line(", ".join(names)) + ", ..." * (len(names) < len(entries))
    seen = ", ".join(counted(count, kind) for kind, count in kinds.items())
    yield f"Sees {seen}: {shown}" if entries else "Sees nothing."
    if cost and cost["skills"]:
        losses = {"description": cost["without_description"], "name": cost["unnamed"]}
        lost = "".join(f"; {count:,} without a {what}" for what, count in losses.items() if count)
        yield f"Its own list costs about {cost['tokens']:,} tokens a request{lost}."
    if cost and cost["is_slim"]:
        yield "Its own list is slimmed."
    left_out = state["left_out"][: None if is_whole else _LEFT_OUT_SHOWN]
    yield from (f"Left out {one_line(one['path'])}: {one_line(one['reason'])}" for one in left_out)
    if len(left_out) < len(state["left_out"]):
        yield f"{len(state['left_out']) - len(left_out):,} more; --host {state['host']} lists all."
    yield from state.get("servers", ())
