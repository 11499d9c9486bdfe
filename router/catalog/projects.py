"""What an entry's surroundings say: its project, its plugin, and the files that hide it."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from router.basics.errors import CatalogError
from router.catalog import hosts
from router.catalog.catalog import Notice
from router.catalog.entry import Entry
from router.catalog.files import decode, parse_json
from router.catalog.hosts.switches import HostSettings, member
from router.catalog.listing import File, Listing
from router.catalog.offering import Offering, changed, denials
from router.catalog.readers.reading import Reading
from router.catalog.skills import is_skill
from router.catalog.trees import above
from router.text.globs import Segments, within

# By host's folder, the settings that lie in it.
_SETTINGS = {
    folder: (host, paths)
    for folder in sorted(hosts.HOST_FOLDERS)
    for host in hosts.HOSTS.values()
    if (paths := [p for p in host.settings if p.startswith(f"{folder}/") and p[-1] != "/"])
}
SIDECARS = (
    *(path for _, paths in _SETTINGS.values() for path in paths),
    hosts.SKILL_POLICY,
    hosts.PLUGIN_MANIFEST,
)


class Projects:
    """A project is a source, or the folder above the host's folder that a source lies in."""

    def __init__(self, listing: Listing) -> None:
        self._tree = listing.tree
        self._user = listing.tree.home()
        self._files = {item.path: item for item in listing.items if isinstance(item, File)}
        self._roots = {_around_host_folder(top) for top in listing.tops} - {self._user}
        self._sidecars: dict[str, Mapping[str, Any]] = {}
        self._discovery = listing.discovery
        self._offering = listing.discovery and Offering(listing, listing.discovery)
        self._settings: dict[tuple[str, Segments], HostSettings] = {}
        self._reported: set[str] = set()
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
        """Change a file's entries as their surroundings demand."""
        is_document = bool(reading.entries) and not reading.is_list
        if is_document:
            (entry,) = reading.entries
            if changes := self._confinement(entry, reading.file) | self._plugin_name(
                entry, reading
            ):
                reading.entries = [changed(entry, **changes)]
        if self._offering:
            self._offering.settle(reading)
        for entry in reading.entries if is_document else ():
            # Its author's own `enabled: true` outweighs a host that was not asked for.
            is_judged = entry.enabled and "enabled" not in map(str.lower, reading.front_keys)
            if is_judged and (hider := next(self._hiders(entry, reading), None)):
                reading.entries = [changed(entry, enabled=False)]
                reading.keep_from_models(f"{hider} keeps models from choosing it")
        if not all(entry.enabled for entry in reading.entries):
            self._report_faults(reading)

    def _report_faults(self, reading: Reading) -> None:
        asked = self._discovery.settings.values() if self._discovery else ()
        for settings in (*asked, *self._settings.values()):
            for path in settings.faults.keys() - self._reported:
                self._reported.add(path)
                fault = settings.faults[path].removeprefix(f"{path}: ")
                message = f"{settings.host.title}'s skills, agents and tools are off: {fault}"
                reading.notices.append(Notice("error", "broken-settings", path, message))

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
        caller = self._discovery and self._discovery.workplace.caller
        if is_skill(file) and (not caller or hosts.HOSTS[caller].honours_policy):
            path = above(file.path, 1, hosts.SKILL_POLICY)
            policy = self._sidecar(path, _parse_yaml, reading).get("policy")
            if flag(member(policy, "allow_implicit_invocation")) is False:
                yield path
        if not caller and place and place.kind in ("skill", "command", "agent"):
            folder = file.folders[place.start].lower()
            if folder in _SETTINGS:
                settings = self._settings_for(file, folder, file.folders[: place.start])
                yield from denials(settings, entry, [entry.invoke, entry.slug], "", "")
        overriding = self._overriding.get((file.folders, file.name.lower()))
        if overriding and (self._tree.read(overriding.path) or b"").strip():
            yield overriding.path

    def _settings_for(self, file: File, folder: str, home: Segments) -> HostSettings:
        """The nearest project's first. The user's count only where their skills are loaded."""
        if (folder, home) not in self._settings:
            if home == self._user:
                homes = [path for other, path in self._homes.items() if other != home]
            else:
                outer = (home[:count] for count in range(len(home), -1, -1))
                homes = [_path_to(file, one) for one in outer if one == home or one in self._roots]
            homes += [self._homes[self._user]] if self._user in self._homes else []
            host, names = _SETTINGS[folder]
            paths = [above(one, 0, name) for one in homes for name in names]
            self._settings[folder, home] = HostSettings(host, paths, self._tree)
        return self._settings[folder, home]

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
