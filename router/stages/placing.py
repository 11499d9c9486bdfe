"""A query's paths as seen from each project's root, which is where globs start."""

import os
from collections.abc import Collection, Sequence
from typing import NamedTuple

from router.text.globs import Segments, path_segments

# An entry that names no root is for whichever project the paths lie in.
ANY_ROOT = ""


class Placed(NamedTuple):
    """For each root, every way to read the paths from it; and the paths that lie in no project."""

    from_root: dict[str, list[Segments]]
    outside: list[str]


def place(paths: Sequence[str], roots: Collection[str]) -> Placed:
    placed = Placed({root: [] for root in roots}, [])
    folders = {root: _spellings(root) for root in roots if root != ANY_ROOT}
    for given in paths:
        path = _local(given)
        is_relative = not (path.startswith(("/", "../")) or path[1:3] == ":/")
        spellings = _spellings(path)
        inside = {root: _below(folder, spellings) for root, folder in folders.items()}
        if is_relative:
            for root, readings in placed.from_root.items():
                readings.append(path_segments(path))
                if inside.get(root) and _starts_here(path, folders[root]):
                    readings += inside[root]
            continue
        # A Windows path means nothing elsewhere, though it would pass for a relative one.
        is_foreign = path[1:3] == ":/" and not os.path.isabs(path)
        anywhere = [below for found in inside.values() for below in found]
        anywhere += _below(_spellings("."), spellings) + _in_repository(spellings[0])
        if is_foreign or not anywhere:
            placed.outside.append(given)
            inside, anywhere = {}, [path_segments(path)]
        for root, readings in placed.from_root.items():
            readings += inside.get(root) or dict.fromkeys(anywhere)
    return placed


def _local(path: str) -> str:
    if path.startswith("file://"):
        from urllib.parse import unquote, urlsplit

        path = unquote(urlsplit(path).path)
        path = path[1:] if path[2:4] == ":/" else path
    path = path.replace("\\", "/")
    return os.path.expanduser(path).replace("\\", "/") if path.startswith("~/") else path


def _spellings(path: str) -> list[str]:
    """The absolute path as written, and with its links followed."""
    try:
        return list(dict.fromkeys((os.path.abspath(path), os.path.realpath(path))))
    except (OSError, ValueError):
        return [path]


def _below(folders: list[str], paths: list[str]) -> list[Segments]:
    """What is left of a path below a folder, if it lies there. Nothing lies in `/` alone."""
    for folder in filter(None, (path_segments(os.path.normcase(name)) for name in folders)):
        for path in paths:
            if path_segments(os.path.normcase(path))[: len(folder)] == folder:
                return [path_segments(path)[len(folder) :]]
    return []


def _starts_here(path: str, root: list[str]) -> bool:
    """Whether a relative path may start at the working folder, and not at the project's root."""
    return not _below(root, _spellings(".")) or os.path.exists(path)


def _in_repository(path: str) -> list[Segments]:
    folder = path
    while (parent := os.path.dirname(folder)) not in ("", folder):
        folder = parent
        if os.path.exists(os.path.join(folder, ".git")):
            return _below([folder], [path])
    return []
