"""The skills, agents and commands installed for a project and its user, found as hosts do."""

import os
import stat
from collections.abc import Iterator, Sequence

from router.basics.errors import CatalogError, describe
from router.catalog.files import parse_json, read_text
from router.catalog.hosts import HOSTS, Host

# Variables that move a host's folder out of the home folder, and the name to add to each.
_MOVED_BY = {
    ".claude": ("CLAUDE_CONFIG_DIR", ""),
    ".codex": ("CODEX_HOME", ""),
    ".copilot": ("COPILOT_HOME", ""),
    ".gemini": ("GEMINI_CLI_HOME", ".gemini"),
}
_PROJECT_VARIABLES = ("CLAUDE_PROJECT_DIR", "GEMINI_PROJECT_DIR")
_HIDING_OVERRIDES = ("off", "user-invocable-only")


class NothingInstalled(CatalogError):
    """No host's folder has a skill, an agent or a command."""


def user_path(path: str) -> str:
    """Where a path that starts with `~/` leads for this user."""
    folder, _, rest = path.removeprefix("~/").partition("/")
    variable, below = _MOVED_BY.get(folder, ("", ""))
    if variable and os.environ.get(variable):
        path = os.path.join(os.environ[variable], below, rest)
    return os.path.abspath(os.path.expanduser(path))


def project_folders(start: str) -> list[str]:
    """A folder and its parents, up to the repository's root or else the one that the host names."""
    folder = os.path.abspath(start)
    home = os.path.realpath(os.path.expanduser("~"))
    folders: list[str] = []
    while folder not in folders and os.path.realpath(folder) != home:
        folders.append(folder)
        if os.path.exists(os.path.join(folder, ".git")):
            return folders
        folder = os.path.dirname(folder)
    named = _named_project()
    return folders[: folders.index(named) + 1] if named in folders else [os.path.abspath(start)]


def working_folder(reported: str = "") -> str:
    """Where the agent works: the folder reported, unless that is outside the project it named."""
    folder = os.path.abspath(reported if os.path.isdir(reported) else ".")
    named = _named_project()
    return folder if not named or f"{folder}{os.sep}".startswith(named + os.sep) else named


def installed_files(start: str, hosts: Sequence[str] = (), may_be_empty: bool = False) -> list[str]:
    """The files that the hosts (by default, all) would offer. The first host's namesake wins."""
    for name in set(hosts) - HOSTS.keys():
        raise CatalogError(f"there is no host {describe(name)}; choose from {', '.join(HOSTS)}")
    folders = project_folders(start)
    files: dict[str, None] = {}
    taken: set[tuple[bool, str]] = set()
    for host in (HOSTS[name] for name in hosts or HOSTS):
        taken |= {(False, name) for name in _hidden_skills(host, folders)}
        hiding = taken if host.shadows else set(taken)
        for is_agent, name, path in _offered(host, folders):
            if (is_agent, name) not in hiding:
                taken.add((is_agent, name))
                files[path] = None
    if not files and not may_be_empty:
        titles = HOSTS[hosts[0]].title if len(hosts) == 1 else "any host"
        raise NothingInstalled(
            f"no skills, agents or commands are installed for {titles}, in {folders[-1]} or for "
            "this user; add some, or name a folder with --catalog"
        )
    return list(files)


def _named_project() -> str:
    named = (os.environ.get(variable, "") for variable in _PROJECT_VARIABLES)
    return next((os.path.abspath(folder) for folder in named if os.path.isdir(folder)), "")


def _offered(host: Host, folders: list[str]) -> Iterator[tuple[bool, str, str]]:
    """Skills and commands share their names, skills first. Agents have names of their own."""
    for place in _places(host, host.skills, folders):
        for child in _children(place):
            if _is_markdown(path := f"{child.path}{os.sep}SKILL.md"):
                yield False, child.name, path
    for is_agent, paths in ((False, host.commands), (True, host.agents)):
        for place in _places(host, paths, folders):
            yield from ((is_agent, name, path) for name, path in _documents(place, set()))


def _places(host: Host, paths: Sequence[str], folders: list[str]) -> Iterator[str]:
    """Each of a host's paths on this machine, nearest folder first."""
    # A host that does not search upwards was started in one of the two ends.
    searched = folders if host.searches_parents else dict.fromkeys((folders[0], folders[-1]))
    for path in paths:
        if path.startswith("~/"):
            yield user_path(path)
        else:
            yield from (os.path.normpath(os.path.join(folder, path)) for folder in searched)


def _children(folder: str) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as listing:
            return sorted((c for c in listing if c.name[0] != "."), key=lambda child: child.name)
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise CatalogError(f"{folder}: cannot be read ({error.strerror})") from None


def _documents(folder: str, seen: set[str]) -> Iterator[tuple[str, str]]:
    """The Markdown files in and below a folder, each named by its path there."""
    for child in _children(folder):
        if os.path.isdir(child.path):
            if (real := os.path.realpath(child.path)) not in seen and not _encloses(real, folder):
                seen.add(real)
                below = _documents(child.path, seen)
                yield from ((f"{child.name}/{name}", path) for name, path in below)
        elif child.name.lower() != "readme.md" and _is_markdown(child.path):
            name = child.name[: -len(".md")]
            yield name.removesuffix(".agent").removesuffix(".prompt"), child.path


def _encloses(real: str, folder: str) -> bool:
    return os.path.join(os.path.realpath(folder), "").startswith(os.path.join(real, ""))


def _is_markdown(path: str) -> bool:
    """A link counts only if it leads to Markdown, so that a repository cannot point at a key."""
    try:
        mode = os.lstat(path).st_mode if path.lower().endswith(".md") else 0
    except OSError:
        return False
    if stat.S_ISLNK(mode):
        return os.path.realpath(path).lower().endswith(".md") and os.path.isfile(path)
    return stat.S_ISREG(mode)


def _hidden_skills(host: Host, folders: list[str]) -> list[str]:
    overrides: dict[str, object] = {}
    for path in filter(os.path.isfile, _places(host, host.settings, folders)):
        try:
            settings = parse_json(read_text(path), path)
        except CatalogError:
            # The host takes nothing from a file that it cannot parse, and reports it.
            continue
        given = settings.get("skillOverrides") if isinstance(settings, dict) else None
        overrides = (given if isinstance(given, dict) else {}) | overrides
    return [name for name, state in overrides.items() if state in _HIDING_OVERRIDES]
