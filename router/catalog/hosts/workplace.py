"""Where an agent works: its project, and its user's folders on this machine."""

import os
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from router.basics.errors import CatalogError, describe
from router.catalog.hosts.shapes import BOTH_ENDS, START, UPWARDS
from router.catalog.hosts.table import HOSTS

# The names in a project's folder under which some host keeps entries or settings.
_MARKS = {
    path.partition("/")[0]
    for host in HOSTS.values()
    for path in (*host.skills.paths, *host.agents.paths, *host.commands.paths, *host.settings)
    if path[0] not in "~/"
}


class Workplace(NamedTuple):
    """All but the files that decides what some hosts see, so it can be part of a cache's key.

    Folders that hold nothing of a host's are left out, so that most places in a project are alike.
    """

    hosts: tuple[str, ...]
    # The host that cards are for, if that is known.
    caller: str
    # Whether what is installed is loaded too, or only says what is denied and what can be invoked.
    discovers: bool
    # The nearest first, and the project's root last.
    folders: tuple[str, ...]
    start: str
    # The folders on the way to files that the agent works on.
    packages: tuple[str, ...]
    moved: tuple[str, ...]

    @classmethod
    def of(
        cls,
        folder: str,
        hosts: Sequence[str] = (),
        discovers: bool = True,
        paths: Iterable[str] = (),
    ) -> "Workplace":
        """For the hosts named, of which the first is the caller, or else for all."""
        for name in set(hosts) - HOSTS.keys():
            raise CatalogError(f"there is no host {describe(name)}; choose from {', '.join(HOSTS)}")
        *inner, root = project_folders(folder)
        folders = (*filter(_is_marked, inner), root)
        start = _named_project() or os.path.abspath(folder)
        needs_start = any(HOSTS[name].searches != UPWARDS for name in hosts or HOSTS)
        packages = {one for path in paths for one in _between(os.path.join(folder, path), root)}
        return cls(
            tuple(hosts or HOSTS),
            hosts[0] if hosts else "",
            discovers,
            folders,
            start if start in folders and needs_start else "",
            tuple(sorted(filter(_is_marked, packages - {*folders}))),
            tuple(user_path(f"~/{host.moved_by[0]}") for host in HOSTS.values()),
        )

    def places(self, paths: Sequence[str], searches: str = UPWARDS) -> list[str]:
        """Each of a host's paths on this machine, nearest folder first."""
        start = (self.start,) if self.start else ()
        folders = {UPWARDS: self.folders, START: start, BOTH_ENDS: (*start, self.folders[-1])}
        found = (
            os.path.join(folder, user_path(path) if path[0] == "~" else path)
            for path in paths
            for folder in (("",) if path[0] in "~/" else folders[searches])
        )
        return list(dict.fromkeys(os.path.normpath(path).replace(os.sep, "/") for path in found))


def user_path(path: str) -> str:
    """Where a path that starts with `~/` leads for this user."""
    for folder, variable, below in (host.moved_by for host in HOSTS.values()):
        if os.environ.get(variable) and f"{path}/".startswith((f"~/{folder}/", f"~/{folder}.")):
            # ~/.claude.json moves into the folder, and keeps its name.
            rest = path.removeprefix(f"~/{folder}")
            rest = folder + rest if rest.startswith(".") else rest.lstrip("/")
            path = os.path.join(os.environ[variable], below, rest)
    return os.path.abspath(os.path.expanduser(path))


def project_folders(start: str) -> list[str]:
    """A folder and its parents, up to the repository's root or else the one that the host names.

    An agent that changed into a submodule or a clone is still in the project that it started in.
    """
    folder, named = os.path.abspath(start), _named_project()
    home = os.path.realpath(os.path.expanduser("~"))
    folders: list[str] = []
    is_named_home = os.path.realpath(named) == home
    while folder not in folders and os.path.realpath(folder) != home:
        folders.append(folder)
        is_inner = named and not is_named_home and folder.startswith(named + os.sep)
        git = os.path.join(folder, ".git")
        if os.path.exists(git) and (not is_inner or _is_worktree(git)):
            return folders
        folder = os.path.dirname(folder)
    return folders[: folders.index(named) + 1] if named in folders else [os.path.abspath(start)]


def working_folder(reported: str = "") -> str:
    """Where the agent works: the folder reported, unless that is outside the project it named."""
    folder = os.path.abspath(reported if os.path.isdir(reported) else ".")
    named = _named_project()
    return folder if not named or f"{folder}{os.sep}".startswith(named + os.sep) else named


def _named_project() -> str:
    named = (os.environ.get(host.project_variable, "") for host in HOSTS.values())
    return next((os.path.abspath(folder) for folder in named if os.path.isdir(folder)), "")


def _is_worktree(git: str) -> bool:
    try:
        with open(git, "rb") as file:
            return file.read(4096).replace(b"\\", b"/").split(b"/")[-2:-1] == [b"worktrees"]
    except OSError:
        return False


def _is_marked(folder: str) -> bool:
    return any(os.path.exists(os.path.join(folder, mark)) for mark in _MARKS)


def _between(path: str, root: str) -> Iterable[str]:
    path = os.path.abspath(path)
    while path.startswith(os.path.join(root, "")) and path != root:
        if "node_modules" not in path[len(root) :]:
            yield path
        path = os.path.dirname(path)
