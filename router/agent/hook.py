"""The hook's decision for one event, with its paths placed on this machine."""

import os
from collections.abc import Iterator, Mapping, Sequence

from router.agent.conversation import digest
from router.agent.events import Turn as Turn
from router.agent.prompts import files_named, typed_text
from router.agent.suggestion import Suggestion, suggest
from router.api.router import Router
from router.catalog.entry import Entry
from router.catalog.hosts import HOSTS, loads_itself, place_of

INSTRUCTIONS = (
    "Before an unfamiliar task, or after an error, search this project's skills, rules and "
    "runbooks with knowledge-router's find tool, in the language that they are written in "
    "(usually English)."
)


def paths_named(turn: Turn) -> tuple[str, ...]:
    """The files and folders that the person named."""

    def is_there(name: str) -> bool:
        return (os.path.exists if "/" in name else os.path.isfile)(_whole(turn, name))

    named = files_named(typed_text(turn.prompt), is_there) if turn.occasion == "prompt" else ()
    return tuple(_whole(turn, name) for name in named)


def suggestion_for(
    turn: Turn, router: Router, sources: Sequence[str], scope: Mapping[str, str], told: set[str]
) -> Suggestion:
    """`told` is what `Conversation` remembers."""
    project = turn.project
    # A folder stands for any file in it.
    paths = tuple(os.path.join(p, "*") if os.path.isdir(p) else p for p in paths_named(turn))

    def locate(path: str) -> str:
        return absolute_path(path, project, sources)

    def host_has(entry: Entry) -> str:
        path = locate(entry.path)
        names = (digest("name", name) for name in (entry.invoke, entry.slug))
        if not told.isdisjoint((*names, digest("file", os.path.realpath(path)))):
            return "already used in this conversation"
        if waits_for_files(turn.host, entry) and not paths:
            return "for certain files, of which none is named"
        return "loaded by the host itself" if _host_loads(turn, path) else ""

    return suggest(
        router,
        typed_text(turn.prompt) if turn.occasion == "prompt" else turn.prompt,
        told,
        paths=paths,
        scope=scope,
        is_failure=turn.occasion == "failure",
        host_has=host_has,
        locate=locate,
        exists=lambda name: os.path.exists(_whole(turn, name)),
    )


def waits_for_files(host: str, entry: Entry) -> bool:
    """Whether the host lists a skill only once a file that it is for has been opened."""
    is_unlisted_skill = entry.kind == "skill" and not entry.invoke
    return HOSTS[host].loads_on_demand and is_unlisted_skill and bool(entry.globs)


def used_in(turn: Turn) -> list[str]:
    """What to remember of the entries that a turn invoked or read."""
    names = [digest("name", name) for name in (*turn.names, *turn.slugs)]
    return names + [digest("file", path) for path in turn.files]


def slugs_used(turn: Turn, router: Router) -> Iterator[str]:
    """The entries that a turn invoked, or whose files it read."""
    for entry in router.catalog if turn.names or turn.files else ():
        is_called = (entry.invoke or entry.slug) in turn.names or entry.slug in turn.names
        if turn.files and entry.path:
            is_called = os.path.realpath(os.path.join(turn.folder, entry.path)) in turn.files
        if is_called and entry.enabled:
            yield entry.slug


def _whole(turn: Turn, name: str) -> str:
    path = os.path.expanduser(name) if name.startswith("~/") else name
    return os.path.abspath(os.path.join(turn.folder, path))


def absolute_path(path: str, project: str, sources: Sequence[str]) -> str:
    """Where to open an entry. A catalog file's entry has the path that its author gave, or none."""
    if os.path.isabs(path) or "://" in path:
        return path
    if not path:
        return os.path.abspath(sources[0]) if len(sources) == 1 else ""
    homes = (source if os.path.isdir(source) else os.path.dirname(source) for source in sources)
    tried = [os.path.join(base, os.path.expanduser(path)) for base in (project, *homes, "")]
    return os.path.abspath(next(filter(os.path.exists, tried), tried[0]))


def _host_loads(turn: Turn, path: str) -> bool:
    """A rule in the host's format is loaded if it is the user's, or in or above the project."""
    *folders, name = path.replace(os.sep, "/").split("/")
    place = place_of(folders, name, is_at_root=True)
    if not place or not loads_itself(turn.host, path):
        return False
    owner, project, home = (
        os.path.join(os.path.realpath(folder), "")
        for folder in (
            "/".join(folders[: place.start]) + "/",
            turn.project,
            os.path.expanduser("~"),
        )
    )
    return owner == home or owner.startswith(project) or project.startswith(owner)
