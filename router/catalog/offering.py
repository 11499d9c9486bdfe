"""Entries as some hosts see them: which they offer, by what name, and which can only be read."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from router.basics.errors import CatalogError
from router.catalog.entry import Entry
from router.catalog.hosts import HOSTS
from router.catalog.hosts.discovery import Discovery, Installed
from router.catalog.hosts.switches import HostSettings, member, path_spellings, read_settings
from router.catalog.hosts.workplace import user_path
from router.catalog.listing import Listing
from router.catalog.readers.reading import Reading
from router.catalog.skills import is_skill

_CALLED = {"skill": "skill", "command": "skill", "agent": "agent", "tool": "tool"}
_MANUAL_KEYS = {"disable-model-invocation", "disable_model_invocation"}


class Offering:
    """Takes the readings of one listing in turn, and may still change an earlier one."""

    def __init__(self, listing: Listing, discovery: Discovery) -> None:
        self._tree, self._discovery = listing.tree, discovery
        self._workplace, self._only_installed = discovery.workplace, listing.only_installed
        self._names = {one.prefix + one.name for ones in discovery.files.values() for one in ones}
        self._by_real_path: dict[str, list[Installed]] = {}
        self._holders: dict[tuple[bool, str], tuple[Installed, Reading]] = {}

    def settle(self, reading: Reading) -> None:
        if not reading.entries:
            return
        installed = [] if reading.is_list else self._installed(reading.file.path)
        caller, owners = self._workplace.caller, {one.host for one in installed}
        judges = {caller} if caller in owners else owners | {caller} - {""}
        names = [name for one in installed for name in _names(one, reading.entries[0])]
        if not reading.is_list:
            self._adopt(reading, installed)
        hosts = [name for name in self._workplace.hosts if name in judges or not judges]
        for place, entry in enumerate(reading.entries):
            causes = (self._denial(host, entry, names, reading) for host in hosts if entry.enabled)
            if cause := next(filter(None, causes), ""):
                reading.entries[place] = changed(entry, enabled=False)
                subject = repr(entry.slug) if reading.is_list else "it"
                message = f"{cause} keeps models from {subject}, so it is never routed to"
                reading.note("info", "disabled", message, "Change that file.")
            elif reading.is_list and caller and not self._has_namesake(entry):
                reading.entries[place] = changed(entry, invoke="")

    def _has_namesake(self, entry: Entry) -> bool:
        """Whether an entry of a list is not one that is called, or the host has one of its name."""
        is_called = entry.kind in ("skill", "agent", "command")
        return not is_called or (entry.invoke or entry.slug) in self._names

    def _installed(self, path: str) -> list[Installed]:
        """A file that was named may be spelt otherwise than the host's."""
        files = self._discovery.files
        if path in files or not files:
            return files.get(path, [])
        if not self._by_real_path:
            self._by_real_path = {self._tree.real(path): files[path] for path in reversed(files)}
        return self._by_real_path.get(self._tree.real(path), [])

    def _adopt(self, reading: Reading, installed: list[Installed]) -> None:
        (entry,) = reading.entries
        faults = {one: _fault(one, entry, reading) or self._wait(one, reading) for one in installed}
        taken = next((one for one in installed if not faults[one]), None)
        if not taken:
            return self._disown(reading, next(iter(faults.values()), ""))
        host, caller = HOSTS[taken.host], self._workplace.caller
        name = _names(taken, entry)[0]
        changes: dict[str, Any] = {"invoke": name}
        if entry.kind in ("document", "runbook"):
            changes["kind"] = taken.kind
        keys = {key.lower() for key in reading.front_keys}
        is_only_manual = keys & _MANUAL_KEYS and keys.isdisjoint(("enabled", "disabled"))
        if caller == taken.host and is_only_manual and not host.folders(taken.kind).honours_manual:
            changes["enabled"] = True
            reading.notices = [n for n in reading.notices if n.code != "disabled"]
        is_unlisted = self._discovery.settings[taken.host].is_slim and taken.kind == "skill"
        is_unlisted = is_unlisted and not (host.slim and host.slim.still_invokes)
        is_pending = taken.is_pending or (host.loads_on_demand and "paths" in keys)
        if is_pending or is_unlisted or caller not in ("", taken.host):
            changes["invoke"] = ""
        reading.entries = [changed(entry, **changes)]
        return self._claim(name, taken, reading)

    def _wait(self, installed: Installed, reading: Reading) -> str:
        """Says so if the host does not load a project's file until the user approves it."""
        host, path, start = HOSTS[installed.host], reading.file.path, self._workplace.start
        folders = host.folders(installed.kind)
        if not (folders.approved_in and path.startswith(f"{start}/{folders.paths[0]}")):
            return ""
        from hashlib import sha256

        with suppress(CatalogError):
            approved = member(read_settings(self._tree, user_path(folders.approved_in)), start)
            if sha256(self._tree.read(path) or b"").hexdigest() in repr(approved):
                return ""
        return f"{host.title} waits for you to approve it"

    def _claim(self, name: str, installed: Installed, reading: Reading) -> None:
        key, new = (installed.kind == "agent", name), (installed, reading)
        old = self._holders.setdefault(key, new)
        winner, loser = sorted((old, new), key=lambda holder: holder[0].rank)
        self._holders[key] = winner
        host = HOSTS[winner[0].host]
        if winner[0] != loser[0] and (host.shadows or winner[0].host != loser[0].host):
            self._disown(loser[1], f"{host.title} takes {winner[1].file.path} in its place")

    def _disown(self, reading: Reading, reason: str) -> None:
        """A file that no host offers is left out, unless it was asked for: then it can be read."""
        if reading.file.path in self._only_installed:
            reading.entries, reading.notices = [], []
            reading.note("info", "not-offered", reason, "Name it with --catalog.", skipped=True)
        elif self._workplace.caller:
            reading.entries = [changed(entry, invoke="") for entry in reading.entries]

    def _denial(self, host: str, entry: Entry, names: list[str], reading: Reading) -> str:
        file, root = reading.file, self._workplace.folders[-1]
        names = [*names, entry.invoke, entry.slug, *file.folders[-1:] * is_skill(file)]
        path = entry.path if reading.is_list else file.path
        return next(denials(self._discovery.settings[host], entry, names, path, root), "")


def denials(
    settings: HostSettings, entry: Entry, names: list[str], path: str, root: str
) -> Iterator[str]:
    """The files of a host's settings that keep its model from an entry, or that may."""
    kind, server = _CALLED.get(entry.kind.lower()), entry.namespace
    if kind == "tool" and (whole := re.fullmatch("mcp__(.+?)__(.+)", entry.invoke or entry.slug)):
        server, names = whole[1], [whole[2]]
    elif kind == "tool" and not server:
        kind = None
    if kind:
        yield from (f"{path}, which cannot be read," for path in settings.faults)
    if settings.files:
        spellings = {
            "name": [name for name in dict.fromkeys(names) if name],
            "server": [server],
            "path": path_spellings(path, root) if path and settings.names_paths else [],
        }
        verdicts = (settings.verdict(one, spellings) for one in (kind, "file") if one)
        yield from (verdict.path for verdict in verdicts if verdict and verdict.effect == "deny")


def changed(entry: Entry, **changes: Any) -> Entry:
    """The entry with changes that its `source` has too."""
    written = {key: list(v) if isinstance(v, tuple) else v for key, v in changes.items()}
    return replace(entry, **changes, source={**entry.source, **written})


def _names(installed: Installed, entry: Entry) -> list[str]:
    """What a host may call an entry, the name that it lists first."""
    is_by_folder = HOSTS[installed.host].calls_skills_by_folder
    is_by_path = installed.kind == "command" or (installed.kind == "skill" and is_by_folder)
    names = [installed.name, entry.slug.removeprefix(installed.prefix)]
    return [installed.prefix + name for name in (names if is_by_path else reversed(names))]


def _fault(installed: Installed, entry: Entry, reading: Reading) -> str:
    """Why the host does not load a file that lies in its folder."""
    host = HOSTS[installed.host]
    folders, keys = host.folders(installed.kind), {key.lower() for key in reading.front_keys}
    for key in () if installed.prefix else folders.needs:
        if key not in keys if key else not keys:
            return f"{host.title} skips it, since it has no {key or 'front matter'}"
    key, value = folders.for_user_if
    if key and member(entry.payload, key) == value:
        return f"{host.title} lets only the user choose it"
    longest = host.listing.longest_description
    if installed.kind == "skill" and 0 < longest < len(entry.description):
        return f"{host.title} refuses a description of over {longest:,} characters"
    return ""
