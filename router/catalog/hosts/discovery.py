"""The files of the skills, agents and commands that are installed, found as each host does."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from router.basics.errors import CatalogError
from router.catalog.hosts.plugins import PluginFinder
from router.catalog.hosts.shapes import FLAT, WITHIN_SKILLS, Folders
from router.catalog.hosts.switches import HostSettings
from router.catalog.hosts.table import HOSTS
from router.catalog.hosts.workplace import Workplace
from router.catalog.trees import Disk, above

_DEEPEST = 6


class NothingInstalled(CatalogError):
    """No host's folder has a skill, an agent or a command."""


class Installed(NamedTuple):
    """One host's view of a file. Of two namesakes, the one of lower `rank` wins."""

    rank: int
    host: str
    kind: str
    # Its folder's name, or its path within the host's folder.
    name: str
    prefix: str = ""
    # Whether the host has yet to load it, since it belongs to a package.
    is_pending: bool = False


class Discovery:
    """`files` is in order of precedence. `faults` says, by path, what could not be read."""

    def __init__(self, workplace: Workplace, tree: Disk) -> None:
        self.workplace, self._tree = workplace, tree
        self.files: dict[str, list[Installed]] = {}
        self.faults: dict[str, str] = {}
        self.settings = {
            name: HostSettings(HOSTS[name], workplace.places(HOSTS[name].settings), tree)
            for name in workplace.hosts
        }
        rank = 0
        for name, settings in self.settings.items():
            for kind, prefix, place, is_pending in self._places(settings):
                for called, path in self._found(place, kind, settings.host.folders(kind), prefix):
                    installed = Installed(rank := rank + 1, name, kind, called, prefix, is_pending)
                    self.files.setdefault(path, []).append(installed)

    def nothing_installed(self) -> NothingInstalled:
        hosts, project = self.workplace.hosts, self.workplace.folders[-1]
        title = HOSTS[hosts[0]].title if len(hosts) == 1 else "any host"
        return NothingInstalled(
            f"no skills, agents or commands are installed for {title}, in {project} or for "
            "this user; add some, or name a folder with --catalog"
        )

    def _places(self, settings: HostSettings) -> Iterator[tuple[str, str, str, bool]]:
        """Skills and commands share their names, skills first."""
        host, workplace = settings.host, self.workplace
        for kind in ("skill", "command", "agent"):
            for place in workplace.places(host.folders(kind).paths, host.searches):
                yield kind, "", place, False
        for listed in settings.values(*host.more_skills) if host.more_skills else ():
            named = [path for path in listed if path and isinstance(path, str)]
            yield from (("skill", "", place, False) for place in workplace.places(named))
        plugins = PluginFinder(settings, workplace, self._tree)
        yield from ((*place, False) for place in plugins.places())
        self.faults |= plugins.faults
        if host.loads_on_demand and workplace.packages:
            in_packages = workplace._replace(folders=workplace.packages)
            own = [path for path in host.skills.paths if path[0] not in "~/"]
            yield from (("skill", "", place, True) for place in in_packages.places(own))

    def _found(
        self, place: str, kind: str, folders: Folders, prefix: str
    ) -> Iterator[tuple[str, str]]:
        """A plugin may name a single skill or file in place of a folder of them."""
        single = f"{place}/SKILL.md" if kind == "skill" else place
        if prefix and self._is_file(single, folders.ending):
            yield os.path.basename(place).removesuffix(folders.ending), single
        elif kind == "skill":
            yield from self._skills(place, folders.depth, _DEEPEST)
        else:
            yield from self._documents(place, folders, _DEEPEST)

    def _skills(self, folder: str, depth: int, levels: int) -> Iterator[tuple[str, str]]:
        for name in self._children(folder):
            if is_skill := self._is_file(path := f"{folder}/{name}/SKILL.md", ".md"):
                yield name, path
            goes_on = depth == WITHIN_SKILLS or (depth != FLAT and not is_skill)
            if goes_on and levels and self._may_enter(f"{folder}/{name}"):
                yield from self._skills(f"{folder}/{name}", depth, levels - 1)

    def _documents(self, folder: str, kind: Folders, levels: int) -> Iterator[tuple[str, str]]:
        for name in self._children(folder):
            if name.lower() != "readme.md" and self._is_file(f"{folder}/{name}", kind.ending):
                yield name[: -len(kind.ending)].removesuffix(".agent"), f"{folder}/{name}"
            elif kind.depth != FLAT and levels and self._may_enter(f"{folder}/{name}"):
                below = self._documents(f"{folder}/{name}", kind, levels - 1)
                yield from ((f"{name}:{called}", path) for called, path in below)

    def _children(self, folder: str) -> list[str]:
        try:
            names = self._tree.children(folder)
        except (FileNotFoundError, NotADirectoryError, ValueError):
            return []
        except OSError as error:
            self.faults[folder] = f"cannot be read ({error.strerror})"
            return []
        return sorted(name for name in names if name[0] != "." and name != "node_modules")

    def _may_enter(self, path: str) -> bool:
        """A link that leads back up would bring in the whole project."""
        if not self._tree.is_link(path):
            return os.path.isdir(path)
        around = f"{self._tree.real(above(path, 1))}/"
        return os.path.isdir(path) and not around.startswith(
            self._tree.real(path).rstrip("/") + "/"
        )

    def _is_file(self, path: str, ending: str) -> bool:
        """A link counts only if it leads to such a file, so a repository cannot point at a key."""
        if not (path.lower().endswith(ending) and self._tree.exists(path)):
            return False
        is_disguised = self._tree.is_link(path) and not self._tree.real(path).endswith(ending)
        return self._tree.is_file(path) and not is_disguised
