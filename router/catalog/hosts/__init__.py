"""The agents whose files are read, and which host's place a path lies in."""

import os
from collections.abc import Sequence
from typing import NamedTuple

from router.basics.errors import CatalogError
from router.catalog.files import read_text
from router.catalog.hosts.shapes import (
    ALL_FLOAT,
    ALWAYS,
    BY_GLOB,
    BY_MODEL,
    MANUAL,
    ROOTED,
    RuleFormat,
)
from router.catalog.hosts.table import (
    HOSTS,
    MODE_WORDS,
    OVERRIDES,
    PLUGIN_MANIFEST,
    PROMPT_FILES,
    SKILL_POLICY,
)

__all__ = [
    "ALL_FLOAT",
    "ALWAYS",
    "BY_GLOB",
    "BY_MODEL",
    "HOSTS",
    "MANUAL",
    "MODE_WORDS",
    "OVERRIDES",
    "PLUGIN_MANIFEST",
    "ROOTED",
    "SKILL_POLICY",
    "RuleFormat",
]


class HostPlace(NamedTuple):
    """A host's folder or file that a path leads through: `names[start:end]` spell it."""

    kind: str
    rules: RuleFormat | None
    start: int = 0
    end: int = 0


def _key(path: str) -> str:
    return path.removeprefix("~/").lower()


_PLACES = {
    _key(path): place
    for host in HOSTS.values()
    for paths, place in (
        (host.skills.paths, HostPlace("skill", None)),
        (host.agents.paths, HostPlace("agent", None)),
        ((*host.commands.paths, PROMPT_FILES), HostPlace("command", None)),
        (host.workflows, HostPlace("workflow", None)),
        *((rules.paths, HostPlace("rule", rules)) for rules in host.rules),
    )
    for path in paths
    if not path.startswith("/")
}
RULE_FORMATS = tuple(dict.fromkeys(rules for host in HOSTS.values() for rules in host.rules))
# By the first name of each, the longest first.
_NESTED = {
    top: sorted((key for key in _PLACES if key.startswith(f"{top}/")), key=len, reverse=True)
    for top in (key.partition("/")[0] for key in _PLACES if "/" in key)
}
HOST_FOLDERS = frozenset(top for top in _NESTED if top.startswith(".")) - {".config"}
_PLAIN_NAMES = ("agents.md", "claude.md", "gemini.md")


def place_of(folders: Sequence[str], name: str = "", is_at_root: bool = False) -> HostPlace | None:
    """The innermost place of a file, or with no name of a folder."""
    for start in range(len(folders) - 1, -1, -1):
        if keys := _NESTED.get(folders[start].lower()):
            rest = "/".join((*folders[start:], name)).lower()
            for key in keys:
                if rest.startswith(key) and (key[-1] == "/" or rest == key):
                    end = start + key.rstrip("/").count("/") + 1
                    return _PLACES[key]._replace(start=start, end=end)
    place = _PLACES.get(name.lower())
    # Away from a project's root, a guide named agents.md or claude.md is an ordinary document.
    if place and (is_at_root or name.lower() not in _PLAIN_NAMES or name[:-3].isupper()):
        return place._replace(start=len(folders), end=len(folders) + 1)
    return None


def loads_itself(host: str, path: str) -> bool:
    """Whether a host, one of `HOSTS`, reads the rule in this file without being told of it."""
    *folders, name = path.replace("\\", "/").split("/")
    place = place_of(folders, name, is_at_root=True)
    if not place or not place.rules or place.rules not in HOSTS[host].rules:
        return False
    if place.rules.source_kind == "agents_md":
        project = "/".join(folders[: place.start]) or "."
        preferred = [f"{project}/{other}" for other in HOSTS[host].prefers]
        found = list(filter(os.path.isfile, preferred))
        return not found or any(_brings_in(other, path) for other in found)
    return place.end > len(folders) or name.lower().endswith(place.rules.endings)


def _brings_in(path: str, other: str) -> bool:
    """Whether a file has the other's text, or imports it as `@AGENTS.md`."""
    try:
        text = read_text(path)
        imports = (word for word in text.split() if word.startswith("@"))
        return text == read_text(other) or any(word.endswith("AGENTS.md") for word in imports)
    except CatalogError:
        return False
