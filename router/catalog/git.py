"""The ignore files of a repository that lie outside its working tree."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from fnmatch import fnmatch

from router.basics.errors import CatalogError
from router.catalog.trees import Disk, above

_LINE = re.compile(
    r"""(?im)^[ \t]*(?:\[(\w+)(?:\s+"([^"]*)")?\])?[ \t]*(?:(\w+)[ \t]*=((?:"[^"]*"|[^#;\n])*))?"""
)
_MOST_INCLUDES = 10


def exclude_files(tree: Disk, root: str) -> list[str]:
    """The user's global file, then `info/exclude`, which all worktrees share."""
    git = above(root, 0, ".git")
    if tree.home() is None:
        return [f"{git}/info/exclude"]
    if tree.is_file(git):
        git = above(root, 0, _text(tree, git).removeprefix("gitdir:").strip())
        git = above(git, 0, _text(tree, f"{git}/commondir").strip())
    folder = os.path.join(os.environ.get("XDG_CONFIG_HOME") or "~/.config", "git")
    given = os.environ.get("GIT_CONFIG_GLOBAL")
    configs = [*([given] if given else [f"{folder}/config", "~/.gitconfig"]), f"{git}/config"]
    named = [path for config in configs for path in _named_in(tree, config, git, _MOST_INCLUDES)]
    ignore = os.path.expanduser(named[-1] if named else f"{folder}/ignore")
    return [above(root, 0, ignore), f"{git}/info/exclude"]


def _named_in(tree: Disk, config: str, git: str, includes: int) -> Iterator[str]:
    """Each `core.excludesFile` of a configuration file and of those that it includes."""
    config = os.path.expanduser(config)
    section = condition = ""
    for header, subsection, key, value in _LINE.findall(_text(tree, config)):
        section, condition = (header.lower(), subsection) if header else (section, condition)
        value = value.strip().replace('"', "").replace("\\\\", "/")
        if (section, key.lower()) == ("core", "excludesfile"):
            yield value
        elif key.lower() == "path" and section.startswith("include") and includes:
            pattern = os.path.expanduser(re.sub(r"^gitdir(/i)?:", "", condition))
            if fnmatch(os.path.abspath(git), f"*{pattern}*"):
                included = above(config, 1, os.path.expanduser(value))
                yield from _named_in(tree, included, git, includes - 1)


def _text(tree: Disk, path: str) -> str:
    with suppress(CatalogError, ValueError):
        return os.fsdecode(tree.read(path) or b"")
    return ""
