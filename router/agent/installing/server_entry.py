"""The MCP server's place in a host's file, which another host may read too."""

import os
from collections.abc import Sequence
from typing import Any

from router.agent.installing.command import Command
from router.agent.installing.settings_file import SettingsFile
from router.agent.program import NAME
from router.catalog.hosts import HOSTS

TARGETS = {name: host.server for name, host in HOSTS.items() if host.server}
# Only a person writes these into a server.
_PERSONAL = ("env", "environment", "env_vars", "envFile", "cwd", "url")


class ServerEntry:
    def __init__(self, host: str, file: SettingsFile) -> None:
        self.file, self._host, self._setup = file, host, TARGETS[host]
        self._key = (self._setup.key, NAME)
        self._moved_by = HOSTS[host].moved_by[1]

    def command(self) -> Command | None:
        """Its command, if it is there for this host."""
        command = self._any_command()
        return command if command and self._host in command.hosts else None

    @property
    def is_personal(self) -> bool:
        """Whether a person wrote it or added to it. Then it is never changed."""
        fields, command = self._fields(), self._any_command()
        passed = fields.get(self._setup.passes[0]) or ()
        has_values = isinstance(passed, dict) and passed != _by_name(list(passed))
        is_gateway = command and "--servers" in command.flags
        if not has_values and (
            is_gateway or passed in ([self._moved_by], _by_name([self._moved_by]))
        ):
            fields.pop(self._setup.passes[0], None)
        return bool(fields) and (any(map(fields.get, _PERSONAL)) or not command)

    def put(self, program: Sequence[str], flags: Sequence[str], variables: Sequence[str]) -> None:
        present = self._any_command()
        hosts = {self._host, *(present.hosts if present else ())} & TARGETS.keys()
        # The last is the one that cannot be told by a variable.
        order = sorted(hosts, key=lambda name: (not TARGETS[name].known_by, name))
        self._write(Command(program, "mcp", order, [*self._setup.flags, *flags]))
        if self._setup.passes[0]:
            self._pass_on(variables, is_gateway="--servers" in flags)

    def remove(self, command: Command) -> None:
        others = [name for name in command.hosts if name != self._host and name in TARGETS]
        if not others:
            return self.file.remove(self._key)
        own = self._setup.fields.keys() - TARGETS[others[0]].fields.keys()
        for field in own & self._fields().keys():
            self.file.remove((*self._key, field))
        return self._write(command._replace(hosts=others))

    def _fields(self) -> dict[str, Any]:
        return self.file.get(*self._key, kind=dict) or {}

    def _any_command(self) -> Command | None:
        parts = map(self._fields().get, ("command", "args"))
        words = [word for part in parts for word in (part if isinstance(part, list) else [part])]
        return Command.of([word for word in words if isinstance(word, str)], "mcp")

    def _write(self, command: Command) -> None:
        present, words = self._fields(), command.words
        start = {"command": words[0], "args": words[1:]} if self._setup.has_args else {}
        usual = {k: v for name in command.hosts for k, v in TARGETS[name].fields.items()}
        for key, value in (usual | present | (start or {"command": words})).items():
            if present.get(key) != value:
                self.file.assign((*self._key, key), value)

    def _pass_on(self, variables: Sequence[str], is_gateway: bool) -> None:
        """Let variables reach the server, by name, with the one that moves the host's folder."""
        field, kind = self._setup.passes
        present = self._fields().get(field) or ()
        moved = filter(os.environ.get, [self._moved_by])
        names = sorted({*variables, *moved, *(map(str, present) if is_gateway else ())})
        value = names if kind is list else _by_name(names)
        if names and value != present:
            self.file.assign((*self._key, field), value)
        elif present and not names:
            self.file.remove((*self._key, field))


def _by_name(variables: Sequence[str]) -> dict[str, str]:
    return {name: f"${{{name}}}" for name in variables}
