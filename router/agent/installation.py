"""Where each host is told of the hook or the server, and the edits that tell and untell it."""

import os
import re
import shlex
import sys
import sysconfig
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import router
from router.agent import json_edits
from router.agent.discovery import project_folders, user_path
from router.agent.hook import EVENTS
from router.agent.settings_file import SettingsFile
from router.basics.errors import CatalogError, describe

NAME = "knowledge-router"
# How the program is known in a command: by its script, or by the import that stands in for one.
PROGRAM = r"knowledge[-_]router|router\.cli"
_START = "import sys; sys.path[0] = sys.argv.pop(1); from router.cli import program; program()"


class Target(NamedTuple):
    """A host's settings. Without a `timeout`, in the host's own unit, it gets the MCP server."""

    project_file: str
    user_file: str
    timeout: int = 0
    allows_comments: bool = False
    command_suffix: str = ""
    server_flags: tuple[str, ...] = ()
    server_fields: tuple[tuple[str, Any], ...] = ()
    next_step: str = "Start a new conversation to use it."


TARGETS = {
    "claude": Target(".claude/settings.json", "~/.claude/settings.json", 30),
    "codex": Target(
        ".codex/hooks.json",
        "~/.codex/hooks.json",
        30,
        next_step="Codex runs it once you approve it in /hooks.",
    ),
    # Gemini CLI blocks the prompt on "command not found", as after the package is removed.
    "gemini": Target(
        ".gemini/settings.json",
        "~/.gemini/settings.json",
        30_000,
        allows_comments=True,
        command_suffix=" ; exit 0",
    ),
    "cursor": Target(
        ".cursor/mcp.json", "~/.cursor/mcp.json", server_flags=("--project", "${workspaceFolder}")
    ),
    "copilot": Target(".mcp.json", "~/.copilot/mcp-config.json", server_fields=(("tools", ["*"]),)),
}


def project_for(host: str) -> str:
    """The nearest folder that the host is set up in, else the repository's root, else this one."""
    mark = TARGETS[host].project_file.partition("/")[0]
    folders = project_folders(".")
    return next((f for f in folders if os.path.exists(os.path.join(f, mark))), folders[-1])


def settings_for(host: str, is_for_user: bool) -> SettingsFile:
    target = TARGETS[host]
    in_project = os.path.normpath(os.path.join(project_for(host), target.project_file))
    path = user_path(target.user_file) if is_for_user else in_project
    return SettingsFile(path, target.allows_comments)


def this_program() -> list[str]:
    """How to start this copy of the package from any folder, whatever the host's PATH."""
    home = os.path.dirname(os.path.dirname(os.path.abspath(router.__file__)))
    is_in_environment = home == sysconfig.get_path("purelib")
    started = (
        os.path.join(sysconfig.get_path("scripts"), NAME) if is_in_environment else sys.argv[0]
    )
    for script in (started, f"{started}.exe"):
        if os.path.basename(script).removesuffix(".exe") == NAME and os.path.isfile(script):
            return [os.path.abspath(script).replace(os.sep, "/")]
    # `python -m router` would run a router.py of the project's own.
    return [sys.executable.replace(os.sep, "/"), "-c", _START, home]


def hook_command(host: str, program: Sequence[str], flags: Sequence[str]) -> str:
    # A launcher such as uvx, or a release without `hook`, fails with the code that blocks a prompt.
    guard = "" if program == this_program() else " || exit 0"
    suffix = TARGETS[host].command_suffix or guard
    return shlex.join([*program, "hook", "--host", host, *flags]) + suffix


def server_command(host: str, program: Sequence[str], flags: Sequence[str]) -> list[str]:
    return [*program, "mcp", "--host", host, *TARGETS[host].server_flags, *flags]


def with_hook(file: SettingsFile, host: str, command: str) -> str:
    """The file's text with the hook in it. One that is there keeps all but its command."""
    settings = file.parsed(file.text)
    for path in _hook_paths(file, settings, host):
        return json_edits.assigned(file.text, (*path, "command"), command)
    handler = {"type": "command", "command": command, "timeout": TARGETS[host].timeout}
    place = ("hooks", EVENTS[host], len(_groups(file, settings, host)))
    return json_edits.assigned(file.text, place, {"hooks": [handler]})


def with_server(file: SettingsFile, host: str, command: Sequence[str]) -> str:
    """The file's text with the server in it. One that is there keeps all but its command."""
    present = _part(file, _part(file, file.parsed(file.text), "mcpServers", dict), NAME, dict)
    server = {"type": "stdio", **dict(TARGETS[host].server_fields), **present}
    server |= {"command": command[0], "args": list(command[1:])}
    if server == present:
        return file.text
    return json_edits.assigned(file.text, ("mcpServers", NAME), server)


def without_router(file: SettingsFile, host: str) -> str:
    """The file's text without what `with_hook` or `with_server` put there."""
    text = file.text
    if not TARGETS[host].timeout:
        is_present = NAME in _part(file, file.parsed(text), "mcpServers", dict)
        return json_edits.removed(text, ("mcpServers", NAME)) if is_present else text
    settings = file.parsed(text)
    for path in reversed(list(_hook_paths(file, settings, host))):
        is_alone = len(_groups(file, file.parsed(text), host)[path[2]]["hooks"]) == 1
        text = json_edits.removed(text, path[:3] if is_alone else path)
    return text


def _hook_paths(
    file: SettingsFile, settings: dict[str, Any], host: str
) -> Iterator[tuple[str, str, int, str, int]]:
    ours = re.compile(f"(?:{PROGRAM}).* hook --host {host}\\b")
    for number, group in enumerate(_groups(file, settings, host)):
        handlers = group.get("hooks") if isinstance(group, dict) else None
        for place, handler in enumerate(handlers if isinstance(handlers, list) else ()):
            if isinstance(handler, dict) and ours.search(str(handler.get("command"))):
                yield "hooks", EVENTS[host], number, "hooks", place


def _groups(file: SettingsFile, settings: dict[str, Any], host: str) -> Any:
    return _part(file, _part(file, settings, "hooks", dict), EVENTS[host], list)


def _part(file: SettingsFile, holder: dict[str, Any], key: str, kind: type) -> Any:
    part = holder.get(key, kind())
    if not isinstance(part, kind):
        raise CatalogError(f"{file.path}: {key!r} must be {describe(kind())}, not {describe(part)}")
    return part
