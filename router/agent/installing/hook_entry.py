"""The hook's place in one of a host's files."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from router.agent.installing.command import Command
from router.agent.installing.plugin import plugin_command, plugin_text
from router.agent.installing.settings_file import SettingsFile
from router.basics.errors import CatalogError
from router.catalog.hosts.shapes import HookSetup
from router.catalog.hosts.switches import member


class HookEntry(NamedTuple):
    host: str
    setup: HookSetup
    file: SettingsFile

    def command(self) -> Command | None:
        if self.setup.layout == "plugin":
            return Command.of(plugin_command(self.file.text), "hook")
        return next((command for _, command in self._handlers()), None)

    def put(self, command: Command, watches_reads: bool) -> None:
        """A handler that is there keeps all but its command and its matcher."""
        setup, file = self.setup, self.file
        if setup.layout == "plugin":
            if file.text and not self.command():
                raise CatalogError(f"{file.path}: this file is not the router's; move it away")
            file.text = plugin_text(command.words)
            return
        if setup.layout == "flat" and file.get("version") is None:
            file.assign(("version",), 1)
        for event, pattern in setup.events.items():
            matcher = pattern.format(reads=setup.read_tools * watches_reads)
            self._put_handler(event, matcher, command.shell_line(setup.command_suffix))

    def remove(self) -> None:
        if not self.command():
            return
        if self.setup.layout != "plugin":
            for path, _ in reversed(list(self._handlers())):
                self.file.remove(path[:3] if self._is_alone(path) else path)
        is_bare = self.setup.layout == "flat" and self.file.get() == {"version": 1}
        if is_bare or self.setup.layout == "plugin":
            self.file.text = ""

    def _put_handler(self, event: str, matcher: str, line: str) -> None:
        setup, file = self.setup, self.file
        if path := next((path for path, _ in self._handlers() if path[1] == event), None):
            file.assign((*path, setup.command_key), line)
            if matcher and self._is_alone(path):
                file.assign((*path[:3], "matcher"), matcher)
            return
        handler = {**setup.fields, setup.command_key: line}
        added = handler if setup.layout == "flat" else {"hooks": [handler]}
        end = len(file.get("hooks", event, kind=list) or ())
        file.assign(("hooks", event, end), ({"matcher": matcher} if matcher else {}) | added)

    def _is_alone(self, path: tuple[Any, ...]) -> bool:
        """Whether no other hook shares a handler's group."""
        return len(path) == 3 or len(self.file.get("hooks", path[1])[path[2]]["hooks"]) == 1

    def _handlers(self) -> Iterator[tuple[tuple[Any, ...], Command]]:
        for event in self.setup.events:
            for number, item in enumerate(self.file.get("hooks", event, kind=list) or ()):
                for rest, handler in _handlers_in(item, self.setup.layout):
                    command = Command.of_shell_line(member(handler, self.setup.command_key))
                    if command and command.hosts == [self.host]:
                        yield ("hooks", event, number, *rest), command


def _handlers_in(item: object, layout: str) -> Iterator[tuple[tuple[Any, ...], object]]:
    if layout == "flat":
        yield (), item
    elif isinstance(group := member(item, "hooks"), list):
        yield from ((("hooks", place), handler) for place, handler in enumerate(group))
