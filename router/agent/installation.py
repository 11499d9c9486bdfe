"""The edits that tell a host of the hook and the server, and untell it."""

import json
import os
import re
import shlex
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from router.agent.plugin import plugin_command, plugin_text
from router.agent.program import NAME, this_program
from router.agent.settings_file import SettingsFile
from router.basics.errors import CatalogError, RouteError
from router.catalog.hosts import HOSTS
from router.catalog.hosts.shapes import START
from router.catalog.hosts.switches import member
from router.catalog.hosts.workplace import project_folders, user_path

TARGETS = {name: host.server for name, host in HOSTS.items() if host.server}
# How the program is known in a command: by its script, or by the import that stands in for one.
PROGRAM = r"knowledge[-_]router|router\.cli"
# A launcher such as uvx, or a release without `hook`, fails with the code that blocks a prompt.
_GUARD = " || exit 0"
_SUFFIX = re.compile(r" (?:\|\||;) exit 0$")
# Only a person writes these into a server.
_PERSONAL = ("env", "environment", "env_vars", "envFile", "cwd", "url")


class Command(NamedTuple):
    """What starts the hook or the server. `hosts` are those that it was installed for."""

    program: Sequence[str]
    part: str
    hosts: Sequence[str]
    flags: Sequence[str]

    @classmethod
    def of(cls, words: Sequence[str], part: str) -> "Command | None":
        for place in range(1, len(words) - 2):
            program = list(words[:place])
            is_ours = re.search(PROGRAM, " ".join(program)) and "=" not in program[0].split("/")[0]
            if is_ours and list(words[place : place + 2]) == [part, "--host"]:
                return cls(program, part, words[place + 2].split(","), list(words[place + 3 :]))
        return None

    @property
    def words(self) -> list[str]:
        return [*self.program, self.part, "--host", ",".join(self.hosts), *self.flags]

    @property
    def is_shareable(self) -> bool:
        return not os.path.isabs(self.program[0])


class Installation:
    """One host's files in a project, or with no project the user's. Nothing is written here."""

    def __init__(self, name: str, project: str | None) -> None:
        self.name, self.project, self.host = name, project, HOSTS[name]
        self.notes: list[str] = []
        self._files: dict[str, SettingsFile] = {}
        self._server, hook = TARGETS[name], self.host.hook
        self.server_file = self._file(self._server.project_file, self._server.user_file)
        own = [hook.project_file, *filter(None, [hook.shared_file])] if hook else []
        files = (self._file(path, hook.user_file) for path in own if hook)
        self.hook_files = list(dict.fromkeys(files))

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
        return next(iter(self.hooks().values()), None) or self.server()

    def hooks(self) -> dict[SettingsFile, Command]:
        """The hook's command in each file that has it."""
        if self.host.hook and self.host.hook.layout == "plugin":
            found = [(f, Command.of(plugin_command(f.text), "hook")) for f in self.hook_files]
        else:
            found = [(f, command) for f in self.hook_files for _, command in self._handlers(f)]
        return {file: command for file, command in found if command}

    def server(self) -> Command | None:
        """The server's command, if it is there for this host."""
        command = self._server_command()
        return command if command and self.name in command.hosts else None

    def install(
        self, program: Sequence[str], flags: dict[str, list[str]], watches_reads: bool, slim: bool
    ) -> None:
        """`flags` has those of the "hook" and of the "server", and the server's "variables"."""
        if marker := self._slim(slim):
            flags = flags | {marker[0]: [*flags[marker[0]], marker[1]]}
        if self.host.hook:
            self._put_hook(Command(program, "hook", [self.name], flags["hook"]), watches_reads)
        present = self._server_command()
        hosts = {self.name, *(present.hosts if present else ())} & TARGETS.keys()
        order = sorted(hosts, key=lambda name: (not TARGETS[name].known_by, name))
        if self.has_own_server and marker and marker[0] == "server":
            raise RouteError(f"--slim needs the server in {self.server_file.path} to be its own")
        is_ours = not self.has_own_server
        self._put_server(Command(program, "mcp", order, [*self._server.flags, *flags["server"]]))
        if is_ours and self._server.passes[0]:
            self._pass_on(flags["variables"], is_gateway="--servers" in flags["server"])

    def uninstall(self) -> None:
        self._slim(False)
        for file in self.hooks():
            self._remove_hook(file)
        if not (command := self.server()):
            return None
        if others := [name for name in command.hosts if name != self.name and name in TARGETS]:
            for field in self._server.fields.keys() - TARGETS[others[0]].fields.keys():
                if field in self._server_entry() and not self.has_own_server:
                    self.server_file.remove((self._server.key, NAME, field))
            return self._put_server(command._replace(hosts=others))
        return None if self._is_left_alone() else self.server_file.remove((self._server.key, NAME))

    def shell_line(self, command: Command) -> str:
        guard = "" if command.program == this_program() else _GUARD
        return shlex.join(command.words) + (
            (self.host.hook and self.host.hook.command_suffix) or guard
        )

    def _file(self, in_project: str, for_user: str) -> SettingsFile:
        path = os.path.join(self.project, in_project) if self.project else user_path(for_user)
        path = os.path.normpath(path)
        if path not in self._files:
            levels = (in_project if self.project else for_user.removeprefix("~/")).count("/")
            self._files[path] = SettingsFile(path, self.host.allows_comments, levels)
        return self._files[path]

    def _slim(self, is_wanted: bool) -> tuple[str, str] | None:
        """Set or put back the switch. Gives the part that is to remember it, and its flag."""
        slim = self.host.slim
        if not slim:
            if is_wanted:
                raise RouteError(f"{self.host.title} has no documented switch for --slim")
            return None
        file = self.hook_files[0] if slim.part == "hook" else self.server_file
        command = self.hooks().get(file) if slim.part == "hook" else self.server()
        marker = next((f for f in (command.flags if command else ()) if f[:6] == "--slim"), "")
        if not (marker or is_wanted):
            return None
        value = file.get(*slim.key)
        if not is_wanted:
            if value == slim.value and "=" in marker:
                file.assign(slim.key, json.loads(marker.partition("=")[2]))
            elif value == slim.value:
                file.remove(slim.key)
            return None
        if value == slim.value:
            # If the user set it, it stays theirs.
            return (slim.part, marker) if marker else None
        if isinstance(value, dict):
            raise RouteError(f"--slim would replace the rules for skills in {file.path}")
        file.assign(slim.key, slim.value)
        return slim.part, "--slim" if value is None else f"--slim={json.dumps(value)}"

    def _put_hook(self, command: Command, watches_reads: bool) -> None:
        """A command that suits every clone is also written to the file that is committed."""
        own, *shared = self.hook_files
        if self.host.hook and self.host.hook.layout == "plugin":
            if own.text and own not in self.hooks():
                raise CatalogError(f"{own.path}: this file is not the router's; move it away")
            own.text = plugin_text(command.words)
            return
        for file in self.hook_files:
            if file in shared and not command.is_shareable:
                self._remove_hook(file)
            else:
                self._put_handlers(file, self.shell_line(command), watches_reads)

    def _put_handlers(self, file: SettingsFile, line: str, watches_reads: bool) -> None:
        hook = self.host.hook
        assert hook
        if hook.layout == "flat" and file.get("version") is None:
            file.assign(("version",), 1)
        for event, pattern in hook.events.items():
            pattern = pattern.format(reads=hook.read_tools * watches_reads)
            matcher = {"matcher": pattern} if pattern else {}
            listed = file.get("hooks", event, kind=list) or []
            for path in [path for path, _ in self._handlers(file) if path[1] == event][:1]:
                file.assign((*path, hook.command_key), line)
                # A matcher that other hooks share is not ours to change.
                if pattern and len(listed[path[2]].get("hooks", "1")) == 1:
                    file.assign((*path[:3], "matcher"), pattern)
                break
            else:
                handler = {**hook.fields, hook.command_key: line}
                added = handler if hook.layout == "flat" else {"hooks": [handler]}
                file.assign(("hooks", event, len(listed)), matcher | added)

    def _remove_hook(self, file: SettingsFile) -> None:
        hook = self.host.hook
        assert hook
        for path, _ in [] if hook.layout == "plugin" else reversed(list(self._handlers(file))):
            is_alone = len(file.get("hooks", path[1])[path[2]].get("hooks", "1")) == 1
            file.remove(path[:3] if is_alone else path)
        if hook.layout == "plugin" or (hook.layout == "flat" and file.get() == {"version": 1}):
            file.text = ""

    def _handlers(self, file: SettingsFile) -> Iterator[tuple[tuple[Any, ...], Command]]:
        """Only those that `install` could have written: any other is the user's own."""
        hook = self.host.hook
        assert hook
        for event in hook.events:
            for number, item in enumerate(file.get("hooks", event, kind=list) or ()):
                inner = member(item, "hooks")
                nested = (
                    [(("hooks", n), h) for n, h in enumerate(inner)] if type(inner) is list else []
                )
                for rest, handler in [((), item)] if hook.layout == "flat" else nested:
                    command = _written_by_install(member(handler, hook.command_key))
                    if command and command.hosts == [self.name]:
                        yield ("hooks", event, number, *rest), command

    def _server_entry(self) -> dict[str, Any]:
        return self.server_file.get(self._server.key, NAME, kind=dict) or {}

    def _server_command(self) -> Command | None:
        entry = self._server_entry()
        parts = (entry.get("command"), entry.get("args"))
        words = [word for part in parts for word in (part if isinstance(part, list) else [part])]
        return Command.of([word for word in words if isinstance(word, str)], "mcp")

    @property
    def has_own_server(self) -> bool:
        entry, command = dict(self._server_entry()), self._server_command()
        passed = entry.get(self._server.passes[0]) or ()
        has_values = isinstance(passed, dict) and any(v != f"${{{k}}}" for k, v in passed.items())
        is_gateway = command and "--servers" in command.flags
        if not has_values and (is_gateway or list(passed) == [self.host.moved_by[1]]):
            entry.pop(self._server.passes[0], None)
        return bool(entry) and (any(map(entry.get, _PERSONAL)) or not command)

    def _is_left_alone(self) -> bool:
        if is_own := self.has_own_server:
            path = self.server_file.path
            self.notes.append(f"The {NAME} server in {path} is your own, so it is left as it is.")
        return is_own

    def _put_server(self, command: Command) -> None:
        if self._is_left_alone():
            return
        present, words = self._server_entry(), command.words
        start = {"command": words[0], "args": words[1:]} if self._server.has_args else {}
        fields = {k: v for name in command.hosts for k, v in TARGETS[name].fields.items()}
        for key, value in (fields | present | (start or {"command": words})).items():
            if present.get(key) != value:
                self.server_file.assign((self._server.key, NAME, key), value)

    def _pass_on(self, variables: Sequence[str], is_gateway: bool) -> None:
        """Let variables reach the server, by name, with the one that moves the host's folder."""
        field, kind = self._server.passes
        key, present = (self._server.key, NAME, field), self._server_entry().get(field) or ()
        moved = filter(os.environ.get, self.host.moved_by[1:2])
        names = sorted({*variables, *moved, *(map(str, present) if is_gateway else ())})
        value = names if kind is list else {name: f"${{{name}}}" for name in names}
        if names and value != present:
            self.server_file.assign(key, value)
        elif present and not names:
            self.server_file.remove(key)


def _written_by_install(line: object) -> Command | None:
    """Its words are quoted in one way, and it has a guard unless it names this program's path."""
    if not isinstance(line, str):
        return None
    bare = _SUFFIX.sub("", line)
    try:
        words = shlex.split(bare)
    except ValueError:
        return None
    command = Command.of(words, "hook") if shlex.join(words) == bare else None
    if command and bare == line:
        is_whole_path = len(command.program) == 1 or command.program[1] == "-c"
        return command if is_whole_path and not command.is_shareable else None
    return command
