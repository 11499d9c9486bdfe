"""Which paths git would ignore, by the rules of gitignore(5)."""

import re
from codecs import BOM_UTF8
from collections.abc import Sequence
from fnmatch import fnmatchcase, translate
from typing import NamedTuple

from router.catalog.git import exclude_files
from router.catalog.trees import Disk, above
from router.text.globs import Segments, matches_segments

_PIECE = re.compile(r"\\(.)|\[([!^]?)(\]?(?:\[:[a-z]+:\]|\\.|[^\]\\])*)\]|([\[\\])", re.DOTALL)
_CLASSES = {
    "alnum": "a-zA-Z0-9",
    "alpha": "a-zA-Z",
    "blank": " \t",
    "digit": "0-9",
    "lower": "a-z",
    "punct": ":-@!-/[-`{-~",
    "space": " \t\r\n",
    "upper": "A-Z",
    "xdigit": "0-9a-fA-F",
}
# No file has this name, so only a pattern for every name matches it.
_ANY_NAME = "\0" * 40


class _Pattern(NamedTuple):
    segments: Segments
    is_negated: bool
    is_for_folders: bool
    is_anchored: bool

    def matches(self, names: Segments, is_folder: bool) -> bool:
        if self.is_for_folders and not is_folder:
            return False
        return matches_segments(self.segments, names if self.is_anchored else names[-1:], _is_named)


def _is_named(segment: str, name: str) -> bool:
    return fnmatchcase(_bytewise(name), segment)


def _bytewise(name: str) -> str:
    """Git matches bytes, so to it `?` is only half of an "é"."""
    return name if name.isascii() else name.encode(errors="backslashreplace").decode("latin-1")


class IgnoreFile:
    """One file's patterns, which start `depth` names below the top."""

    def __init__(self, path: str, depth: int, patterns: Sequence[_Pattern]) -> None:
        self.path, self.depth, self.patterns = path, depth, patterns
        # Most names match no pattern, which one search can tell.
        last_names = {translate(pattern.segments[-1]) for pattern in patterns}
        self.may_match = re.compile("|".join(sorted(last_names)) or "(?!)").match


def ignored_by(files: Sequence[IgnoreFile], names: Segments, is_folder: bool) -> str:
    """The file that ignores a path, if any. The last pattern of the innermost file decides."""
    for file in reversed(files):
        if file.may_match(_bytewise(names[-1])):
            for pattern in reversed(file.patterns):
                if pattern.matches(names[file.depth :], is_folder):
                    return "" if pattern.is_negated else file.path
    return ""


def ignored_from(
    tree: Disk, folder: str, names: Segments, files: Sequence[IgnoreFile], target: str
) -> str:
    """The file that ignores a real path, seen from a real folder in which `files` hold."""
    here, there = tree.names(folder), tree.names(target)
    pairs = list(zip(here, there, strict=False))
    shared = next((at for at, (ours, theirs) in enumerate(pairs) if ours != theirs), len(pairs))
    ups, downs = len(here) - shared, there[shared:]
    names = names[: max(len(names) - ups, 0)]
    held = [file for file in files if file.depth <= len(names)]
    for count, name in enumerate(downs, 1):
        names, path = (*names, name), above(target, len(downs) - count)
        if ignorer := ignored_by(held, names, not tree.is_file(path)):
            return ignorer
        if count < len(downs):
            is_repository = tree.exists(above(path, 0, ".git"))
            held = files_in(tree, path, len(names), is_repository, held)
    return ""


def files_in(
    tree: Disk, folder: str, depth: int, is_repository: bool, outer: Sequence[IgnoreFile]
) -> list[IgnoreFile]:
    """The ignore files that hold in a folder, the weaker first. A repository drops the `outer`."""
    paths = exclude_files(tree, folder) if is_repository else []
    found = [] if is_repository else list(outer)
    for path in (*paths, above(folder, 0, ".gitignore")):
        if data := tree.read(path):
            lines = data.removeprefix(BOM_UTF8).decode("latin-1").replace("\r\n", "\n").split("\n")
            found.append(IgnoreFile(path, depth, [*filter(None, map(_parse, lines))]))
    return found


def files_above(tree: Disk, source: str, names: Segments) -> list[IgnoreFile]:
    """Those of the folders around a source, up to its repository's root.

    The source was asked for, so patterns that would ignore all of it are left out.
    """
    levels = range(len(names) + 1)
    top = next((up for up in levels if tree.exists(above(source, up, ".git"))), 0)
    files: list[IgnoreFile] = []
    is_ignored = False
    for up in range(top, 0, -1):
        depth = len(names) - up
        files = files_in(tree, above(source, up), depth, up == top, files)
        is_ignored = is_ignored or bool(ignored_by(files, names[: depth + 1], True))
    for file in files:
        anything = (*names[file.depth :], _ANY_NAME)
        file.patterns = [
            pattern
            for pattern in file.patterns
            if pattern.is_negated
            or not ((is_ignored or pattern.is_anchored) and pattern.matches(anything, False))
        ]
    return files


def _parse(line: str) -> _Pattern | None:
    text = line.rstrip(" ")
    if (len(text) - len(text.rstrip("\\"))) % 2 and text != line:
        text += " "
    if line.startswith("#"):
        return None
    is_negated, is_for_folders = text.startswith("!"), text.endswith("/")
    text = text.removeprefix("!").removesuffix("/")
    if not text or any(piece[4] for piece in _PIECE.finditer(text)):
        return None
    names = _PIECE.sub(_as_fnmatch, text).removeprefix("/").split("/")
    segments = ["**" if len(name) > 1 and not name.strip("*") else name for name in names]
    if segments[-1] == "**":
        # It covers what is in a folder, and not the folder.
        segments.append("*")
    return _Pattern(tuple(segments), is_negated, is_for_folders, "/" in text)


def _as_fnmatch(piece: re.Match[str]) -> str:
    if piece[1] is not None:
        return f"[{piece[1]}]" if piece[1] in "*?[" else piece[1]
    members = re.sub(r"\[:([a-z]+):\]|\\(.)", lambda m: m[2] or _CLASSES.get(m[1], ""), piece[3])
    return f"[{'!' * bool(piece[2])}{members.replace('/', '.')}]"
