"""What an entry's surroundings say: its project, its plugin, and the files that hide it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from router.basics.errors import CatalogError
from router.catalog import hosts
from router.catalog.entry import Entry
from router.catalog.files import decode, parse_json
from router.catalog.listing import File, Listing
from router.catalog.readers.reading import Reading
from router.catalog.skills import is_skill
from router.catalog.trees import above
from router.text.globs import Segments, within

_SETTINGS = [path for host in hosts.HOSTS.values() for path in host.settings if path[0] != "~"]
SIDECARS = (*_SETTINGS, hosts.SKILL_POLICY, hosts.PLUGIN_MANIFEST)
_HIDING = ("off", "userinvocableonly")


class Projects:
    """A project is a source, or the folder above the host's folder that a source lies in."""

    def __init__(self, listing: Listing) -> None:
        self._tree = listing.tree
        self._user = listing.tree.home()
        self._files = {item.path: item for item in listing.items if isinstance(item, File)}
        self._roots = {_around_host_folder(top) for top in listing.tops} - {self._user}
        self._sidecars: dict[str, Mapping[str, Any]] = {}
        # The path of each folder that has skills or commands in a host's folder.
        self._homes: dict[Segments, str] = {}
        for file in self._files.values():
            if (place := file.place) and place.kind in ("skill", "command"):
                home = file.folders[: place.start]
                if home not in self._homes:
                    self._homes[home] = _path_to(file, home)
        self._overriding = {
            (file.folders, hosts.OVERRIDES[file.name.lower()]): file
            for file in self._files.values()
            if file.name.lower() in hosts.OVERRIDES
        }

    def settle(self, reading: Reading) -> None:
        """Change a Markdown file's entry as its surroundings demand."""
        if reading.is_list or not reading.entries:
            return
        (entry,) = reading.entries
        changes = self._confinement(entry, reading.file) | self._plugin_name(entry, reading)
        # Its author's own `enabled: true` outweighs what a host would do.
        if "enabled" not in entry.source and (hider := next(self._hiders(entry, reading), None)):
            changes["enabled"] = False
            reading.keep_from_models(f"{hider} keeps models from choosing it")
        if changes:
            written = {key: list(v) if isinstance(v, tuple) else v for key, v in changes.items()}
            reading.entries = [replace(entry, **changes, source={**entry.source, **written})]

    def _confinement(self, entry: Entry, file: File) -> dict[str, Any]:
        """A subproject's globs start at the subproject, and what it always applies stops there."""
        place = file.place
        home = file.folders[: place.start] if place else file.folders
        if place and home == self._user:
            return {}
        outer = (home[:count] for count in range(len(home) + 1))
        root = next((folder for folder in outer if folder in self._roots), home)
        changes: dict[str, Any] = {}
        if place and root != home:
            changes["globs"] = within(home[len(root) :], () if entry.pinned else entry.globs)
            if entry.pinned:
                changes["pinned"] = False
            elif not entry.globs and entry.kind not in ("skill", "agent", "command"):
                changes["globs_only_restrict"] = True
        if changes or entry.globs:
            # A folder of loose rules that is named as a source lies in the project's root.
            is_loose = not place and root and root[-1].lower() in ("rules", "instructions")
            levels = len(file.folders) - len(root) + bool(is_loose)
            changes["glob_root"] = "/".join([".."] * levels) or "."
        return changes

    def _plugin_name(self, entry: Entry, reading: Reading) -> dict[str, Any]:
        file = reading.file
        if not entry.invoke or file.place:
            return {}
        kinds = [n for n, name in enumerate(file.folders) if name == f"{entry.kind}s"][-1:]
        for count in (*kinds, *[len(file.folders)] * is_skill(file)):
            path = _path_to(file, file.folders[:count], hosts.PLUGIN_MANIFEST)
            if isinstance(plugin := self._sidecar(path, parse_json, reading).get("name"), str):
                name = entry.slug if is_skill(file) else entry.invoke
                return {"invoke": f"{plugin}:{name.removeprefix(f'{plugin}:')}"}
        return {}

    def _hiders(self, entry: Entry, reading: Reading) -> Iterator[str]:
        from router.catalog.readers.cells import flag

        file, place = reading.file, reading.file.place
        if is_skill(file):
            path = above(file.path, 1, hosts.SKILL_POLICY)
            policy = _member(self._sidecar(path, _parse_yaml, reading), "policy")
            if flag(_member(policy, "allow_implicit_invocation")) is False:
                yield path
        if place and place.kind in ("skill", "command", "agent"):
            paths = self._settings_for(file, file.folders[: place.start])
            settings = {path: self._sidecar(path, parse_json, reading) for path in paths}
            names = (entry.invoke, entry.slug)
            tool = "Agent" if place.kind == "agent" else "Skill"
            yield from (path for path in settings if _denies(settings[path], tool, names))
            if tool == "Skill":
                yield from _overriders(settings, names)
        overriding = self._overriding.get((file.folders, file.name.lower()))
        if overriding and (self._tree.read(overriding.path) or b"").strip():
            yield overriding.path

    def _settings_for(self, file: File, home: Segments) -> list[str]:
        """The nearest project's first. The user's count only where their skills are loaded."""
        if home == self._user:
            folders = [path for other, path in self._homes.items() if other != home]
        else:
            outer = (home[:count] for count in range(len(home), -1, -1))
            folders = [_path_to(file, one) for one in outer if one == home or one in self._roots]
        folders += [self._homes[self._user]] if self._user in self._homes else []
        return [above(folder, 0, name) for folder in folders for name in _SETTINGS]

    def _sidecar(
        self, path: str, parse: Callable[[str, str], Any], reading: Reading
    ) -> Mapping[str, Any]:
        """A file of settings, read once. One that is missing or broken says nothing."""
        if path not in self._sidecars:
            found = None
            try:
                text = decode(self._tree.read(path) or b"", path)
                found = parse(text, path) if text.strip() else None
            except CatalogError as error:
                message = f"settings that may hide or rename it are not used: {error}"
                reading.warn("broken-settings", message, "Correct that file.")
            self._sidecars[path] = found if isinstance(found, dict) else {}
        return self._sidecars[path]


def _denies(settings: Mapping[str, Any], tool: str, names: Iterable[str]) -> bool:
    """Whether a permission such as `Skill(deploy *)` keeps models from calling it."""
    denied = _member(_member(settings, "permissions"), "deny")
    rules = (f"{tool}({name}{rest})" for name in names for rest in ("", " *", ":*"))
    return isinstance(denied, list) and any(rule in denied for rule in rules)


def _overriders(settings: Mapping[str, Mapping[str, Any]], names: Sequence[str]) -> list[str]:
    """The first file whose `skillOverrides` name the skill, if it hides it."""
    for path, given in settings.items():
        for name in names:
            if (value := _member(_member(given, "skillOverrides"), name)) is not None:
                return [path] if value is False or _fold(str(value)) in _HIDING else []
    return []


def _around_host_folder(folder: Segments) -> Segments:
    if place := hosts.place_of(folder):
        return folder[: place.start]
    return folder[:-1] if folder and folder[-1].lower() in hosts.HOST_FOLDERS else folder


def _path_to(file: File, folder: Segments, name: str = "") -> str:
    """The path of one of the folders around a file, or of something in it."""
    return above(file.path, len(file.folders) - len(folder) + 1, name)


def _parse_yaml(text: str, path: str) -> Any:
    from router.catalog.readers.yaml_blocks import parse_yaml

    return parse_yaml(text, lambda *_: None)


def _fold(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def _member(owner: object, key: str) -> Any:
    if not isinstance(owner, dict):
        return None
    if key in owner:
        return owner[key]
    return next((value for name, value in owner.items() if _fold(name) == _fold(key)), None)
