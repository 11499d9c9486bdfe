"""The plugins and extensions that are installed and switched on, in each host's layout."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from router.basics.errors import CatalogError
from router.catalog.hosts.switches import HostSettings, member, read_settings
from router.catalog.hosts.workplace import Workplace, user_path
from router.catalog.trees import Disk, above

_MANIFEST_FOLDERS = (".claude-plugin", ".codex-plugin", ".github/plugin", ".plugin", ".")


class Plugin(NamedTuple):
    """`declared` is what its marketplace says that it holds."""

    name: str
    folder: str
    declared: Any = None


class PluginFinder:
    """A broken file costs only the plugins that it describes, and is named in `faults`."""

    def __init__(self, settings: HostSettings, workplace: Workplace, tree: Disk) -> None:
        self.faults: dict[str, str] = {}
        self._settings, self._workplace, self._tree = settings, workplace, tree
        self._layout = settings.host.plugins

    def places(self) -> Iterator[tuple[str, str, str]]:
        """The kind, the prefix of its names and the path of each folder or file of entries."""
        if not self._layout.layout:
            return
        top = user_path(self._layout.path).replace(os.sep, "/")
        for plugin in getattr(self, f"_{self._layout.layout}")(top):
            manifest = self._manifest(plugin.folder, "plugin.json")
            declared = plugin.declared or self._in_marketplace(plugin.folder, plugin.name)
            name = manifest.get("name") or plugin.name
            for kind, usual in self._layout.folders.items():
                chosen = _texts(member(declared, f"{kind}s"))
                own = _texts(manifest.get(f"{kind}s"))
                # A manifest's skills come beside the usual folder, and its other kinds replace it.
                paths = chosen or ([*usual, *own] if kind == "skill" else own or usual)
                prefix = f"{name}:" * (kind in self._layout.prefixed)
                for path in (above(plugin.folder, 0, path) for path in paths):
                    if f"{path}/".startswith(f"{above(plugin.folder, 0)}/"):
                        yield kind, prefix, path

    def _registry(self, path: str) -> Iterator[Plugin]:
        listed = self._read(path).get("plugins")
        for key in self._enabled("enabledPlugins"):
            copies = member(listed, key)
            for copy in copies if isinstance(copies, list) else [copies]:
                folder, project = member(copy, "installPath"), member(copy, "projectPath")
                if isinstance(folder, str) and project in (None, *self._workplace.folders):
                    declared = member(copy, "entryDeclarations")
                    has_parts = any(member(declared, f"{kind}s") for kind in self._layout.folders)
                    yield Plugin(key.partition("@")[0], folder, declared if has_parts else None)
                    break

    def _versioned(self, top: str) -> Iterator[Plugin]:
        if self._settings.values("features", "plugins")[:1] != [False]:
            for key in self._enabled("plugins"):
                name, _, marketplace = key.partition("@")
                if versions := self._children(folder := f"{top}/{marketplace}/{name}"):
                    yield Plugin(name, f"{folder}/{max(versions, key=_version_order)}")

    def _marketplaces(self, top: str) -> Iterator[Plugin]:
        """A plugin from a marketplace on this machine is used where it lies."""
        for key in self._enabled("enabledPlugins"):
            name, _, marketplace = key.partition("@")
            folder = f"{top}/{marketplace}/{name}"
            homes = self._settings.values("extraKnownMarketplaces", marketplace, "source", "path")
            for home in _texts(homes)[:1]:
                for source in _texts(member(self._in_marketplace(home, name), "source")):
                    folder = above(home, 0, source)
            yield Plugin(name, folder)
        yield from (Plugin(n, f"{top}/_direct/{n}") for n in self._children(f"{top}/_direct"))

    def _extensions(self, top: str) -> Iterator[Plugin]:
        switches = self._read(f"{top}/extension-enablement.json")
        if self.faults or self._settings.values("admin", "extensions", "enabled")[:1] == [False]:
            return
        here = f"{self._workplace.start or self._workplace.folders[-1]}/".replace(os.sep, "/")
        for child in self._children(top):
            link = self._read(f"{top}/{child}/.gemini-extension-install.json")
            folder = str(link.get("source")) if link.get("type") == "link" else f"{top}/{child}"
            if isinstance(name := self._read(f"{folder}/gemini-extension.json").get("name"), str):
                rules = [
                    rule
                    for rule in _texts(member(switches, name, "overrides"))
                    if here == (path := rule.lstrip("!"))
                    or (path.endswith("*") and here.startswith(path[:-1]))
                ]
                if not (rules and rules[-1].startswith("!")):
                    yield Plugin(name, folder)

    def _enabled(self, setting: str) -> list[str]:
        states: dict[str, Any] = {}
        for given in self._settings.values(setting):
            states = (given if isinstance(given, dict) else {}) | states
        return [key for key, on in states.items() if on is True or member(on, "enabled") is True]

    def _in_marketplace(self, folder: str, name: str) -> Any:
        listed = self._manifest(folder, "marketplace.json").get("plugins")
        entries = listed if isinstance(listed, list) else ()
        return next((entry for entry in entries if member(entry, "name") == name), None)

    def _manifest(self, folder: str, name: str) -> dict[str, Any]:
        found = (self._read(above(folder, 0, f"{inner}/{name}")) for inner in _MANIFEST_FOLDERS)
        return next(filter(None, found), {})

    def _read(self, path: str) -> dict[str, Any]:
        try:
            return read_settings(self._tree, path)
        except CatalogError as error:
            self.faults[path] = str(error)
            return {}

    def _children(self, folder: str) -> list[str]:
        with suppress(OSError, ValueError):
            return sorted(self._tree.children(folder))
        return []


def _texts(value: object) -> Sequence[str]:
    return [item for item in (value if isinstance(value, list) else [value]) if type(item) is str]


def _version_order(version: str) -> tuple[bool, list[int]]:
    return version == "local", [int(number) for number in re.findall("[0-9]+", version)]
