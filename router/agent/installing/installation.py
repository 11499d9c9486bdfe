"""All that one host is told of the router: the hook, the server, and the switch of --slim."""

import json
import os
from collections.abc import Sequence
from typing import NamedTuple

from router.agent.installing.command import Command
from router.agent.installing.hook_entry import HookEntry
from router.agent.installing.server_entry import TARGETS, ServerEntry
from router.agent.installing.settings_file import SettingsFile
from router.agent.program import NAME
from router.basics.errors import RouteError
from router.catalog.hosts import HOSTS
from router.catalog.hosts.shapes import START, Slim
from router.catalog.hosts.workplace import project_folders, user_path


class Wanted(NamedTuple):
    """What to install. `variables` are those that the gateway's servers need."""

    program: Sequence[str]
    hook_flags: Sequence[str]
    server_flags: Sequence[str]
    variables: Sequence[str]
    is_slim: bool


class Installation:
    """One host's files in a project, or with no project the user's. Nothing is written here."""

    def __init__(self, name: str, project: str | None) -> None:
        self.name, self.project, self.host = name, project, HOSTS[name]
        self.notes: list[str] = []
        self._files: dict[str, SettingsFile] = {}
        # The one that the host always reads, then any that is for committing.
        self.hook_entries: list[HookEntry] = []
        if hook := self.host.hook:
            paths = filter(None, (hook.project_file, hook.shared_file))
            files = dict.fromkeys(self._file(path, hook.user_file) for path in paths)
            self.hook_entries = [HookEntry(name, hook, file) for file in files]
        file = self._file(TARGETS[name].project_file, TARGETS[name].user_file)
        self.server = ServerEntry(name, file)

    @classmethod
    def nearest(cls, name: str, must_be_read: bool = False) -> "Installation":
        """The one around the working folder, else a new one where the host will read it."""
        folders = project_folders(".")
        if must_be_read and HOSTS[name].searches == START:
            return cls(name, folders[0])
        found = (cls(name, folder) for folder in folders)
        return next((one for one in found if one.command), None) or cls(name, folders[-1])

    @property
    def files(self) -> list[SettingsFile]:
        return list(self._files.values())

    @property
    def command(self) -> Command | None:
        """The hook's command, else the server's, if either is there."""
        return next(iter(self.hooks().values()), None) or self.server.command()

    def hooks(self) -> dict[SettingsFile, Command]:
        """The hook's command in each file that has it."""
        return {one.file: command for one in self.hook_entries if (command := one.command())}

    def install(self, wanted: Wanted) -> None:
        flags = {"hook": list(wanted.hook_flags), "server": list(wanted.server_flags)}
        if self.host.slim:
            flags[self.host.slim.part] += self._slim(self.host.slim, wanted.is_slim)
        elif wanted.is_slim:
            raise RouteError(f"{self.host.title} has no documented switch for --slim")
        command = Command(wanted.program, "hook", [self.name], flags["hook"])
        for place, entry in enumerate(self.hook_entries):
            if place and not command.is_shareable:
                entry.remove()
            else:
                entry.put(command, watches_reads="--log" in command.flags)
        if self._may_change_server():
            self.server.put(wanted.program, flags["server"], wanted.variables)

    def uninstall(self) -> None:
        if self.host.slim:
            self._slim(self.host.slim, False)
        for entry in self.hook_entries:
            entry.remove()
        if (command := self.server.command()) and self._may_change_server():
            self.server.remove(command)

    def _file(self, in_project: str, for_user: str) -> SettingsFile:
        path = os.path.join(self.project, in_project) if self.project else user_path(for_user)
        path = os.path.normpath(path)
        if path not in self._files:
            levels = (in_project if self.project else for_user.removeprefix("~/")).count("/")
            self._files[path] = SettingsFile(path, self.host.allows_comments, levels)
        return self._files[path]

    def _may_change_server(self) -> bool:
        if self.server.is_personal:
            path = self.server.file.path
            self.notes.append(f"The {NAME} server in {path} is your own, so it is left as it is.")
        return not self.server.is_personal

    def _slim(self, slim: Slim, is_wanted: bool) -> list[str]:
        """Set the switch or put it back. Gives the flag that marks it and holds its old value."""
        part = self.hook_entries[0] if slim.part == "hook" else self.server
        file, command = part.file, part.command()
        marks = [flag for flag in (command.flags if command else ()) if flag.startswith("--slim")]
        if not (marks or is_wanted):
            return []
        value = file.get(*slim.key)
        if not is_wanted:
            if value == slim.value and "=" in marks[0]:
                file.assign(slim.key, json.loads(marks[0].partition("=")[2]))
            elif value == slim.value:
                file.remove(slim.key)
            return []
        if value == slim.value:
            # If the user set it, there is no mark, and it stays theirs.
            return marks
        if isinstance(value, dict) or (part is self.server and self.server.is_personal):
            raise RouteError(f"--slim would have to change what you wrote in {file.path}")
        file.assign(slim.key, slim.value)
        return ["--slim" if value is None else f"--slim={json.dumps(value)}"]
