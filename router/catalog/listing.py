"""Which files there are to read, on disk or in memory."""

import os
import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from router.basics.errors import CatalogError, describe
from router.catalog import hosts
from router.catalog.catalog import Notice
from router.catalog.formats import BY_SUFFIX, FORMATS
from router.catalog.hosts.discovery import Discovery
from router.catalog.ignoring import IgnoreFile, files_above, files_in, ignored_by, ignored_from
from router.catalog.sources import Sources
from router.catalog.trees import Disk, Memory, above, inside
from router.text import globs
from router.text.globs import Segments

_TOOL_FOLDERS = frozenset(
    ".git .hg .svn .idea .vscode .venv .tox .nox .mypy_cache .pytest_cache .ruff_cache "
    "node_modules site-packages __pycache__ __MACOSX".split()
)
_ENVIRONMENT_MARKS = frozenset(("pyvenv.cfg", "conda-meta"))
_TOOL_FOLDER = "this folder belongs to a tool or a virtual environment"
_TRASH = re.compile(r"[._]trash(es|-\d+)?|\$recycle\.bin", re.IGNORECASE)
_TO_READ_ANYWAY = "To read it, name it as a source, or give --no-ignore."


class File(NamedTuple):
    """A file to read. The last `depth` of its `folders` lie inside the source that was named."""

    path: str
    name: str
    folders: tuple[str, ...]
    depth: int = 0
    is_named: bool = False
    content: bytes | None = None
    # Whether `.git` or a host's folder lies beside it.
    is_at_root: bool = False

    @property
    def stem(self) -> str:
        return os.path.splitext(self.name)[0]

    @property
    def suffix(self) -> str:
        return os.path.splitext(self.name)[1].lower()

    @property
    def place(self) -> hosts.HostPlace | None:
        return hosts.place_of(self.folders, self.name, self.is_at_root)


class Listing(NamedTuple):
    """Files, a notice for all else, and the folder of each source."""

    items: list[File | Notice]
    tree: Disk
    tops: list[Segments]
    discovery: Discovery | None = None
    # The paths that are read only because a host has them.
    only_installed: frozenset[str] = frozenset()


def passed_over(path: str, code: str, reason: str, advice: str = "") -> Notice:
    """The notice for a file or folder that is left out through no fault of its own."""
    return Notice("info", code, path, reason, advice, skipped=True)


def on_disk(sources: Sources) -> Listing:
    """The files named and those in the folders named, each once however many links lead to it."""
    if sources.is_empty:
        raise CatalogError("no catalog was named; give at least one file or folder")
    walk = _Walk(Disk(), sources)
    discovery = Discovery(sources.workplace, walk.tree) if sources.workplace else None
    installed = list(discovery.files) if discovery and discovery.workplace.discovers else []
    # A source's own name tells entries apart only when there are other sources.
    depth = int(len(sources.paths) + len(installed) > 1)
    faults = dict(discovery.faults) if discovery else {}
    for source in sources.paths:
        try:
            walk.add(*_located(source, walk.tree), depth)
        except CatalogError as error:
            if not sources.is_lenient:
                raise
            faults[str(source)] = str(error)
    if discovery and not (sources.paths or installed or faults):
        raise discovery.nothing_installed()
    named = {item.path for item in walk.listing().items if isinstance(item, File)}
    for path in installed:
        walk.add(path, "", depth)
    listing = walk.listing()
    for path, fault in faults.items():
        fault = fault.removeprefix(f"{path}: ")
        listing.items.append(Notice("error", "unreadable", path, fault, skipped=True))
    return listing._replace(discovery=discovery, only_installed=frozenset(installed) - named)


def in_memory(files: Mapping[str, bytes], top_is_source: bool = False) -> Listing:
    """The same for a folder given as relative paths and their contents."""
    walk = _Walk(Memory(files), Sources(()))
    only = walk.tree.children(".")
    # A browser puts the chosen folder's own name before every path.
    is_one_folder = len(only) == 1 and not walk.tree.is_file(only[0])
    walk.add(".", "", depth=-int(is_one_folder and top_is_source))
    if is_one_folder:
        walk.tops = [(only[0],)]
    return walk.listing()


def _located(path: object, tree: Disk) -> tuple[str, str]:
    """A file or folder, and the pattern that what is read below it must match."""
    text = os.fspath(path) if isinstance(path, (str, os.PathLike)) else None
    if not isinstance(text, str) or not text:
        raise CatalogError(f"a catalog's path must name a file or folder, not {describe(path)}")
    for spelling in (text, os.path.expanduser(text), text.replace("\\", "/")):
        if tree.exists(spelling):
            return spelling.replace(os.sep, "/"), ""
    names = globs.with_slashes(os.path.expanduser(text)).split("/")
    for count, name in enumerate(names):
        if re.search(r"[*?\[{]", name) and not tree.exists("/".join(names[: count + 1])):
            folder = "/".join(names[:count]) or ("/" if count else ".")
            if os.path.isdir(folder):
                return folder, "/".join(names[count:]).rstrip("/")
    raise CatalogError(f"{text}: no such file or folder; check the path")


class _Step(NamedTuple):
    """A file or folder that is yet to be visited."""

    path: str
    real: str
    names: Segments
    # What is left to match; once a folder matches, all of it is wanted.
    pattern: str
    ignore_files: tuple[IgnoreFile, ...]
    outer_reals: tuple[str, ...] = ()
    ignored_by: str = ""
    is_at_root: bool = False


class _Walk:
    def __init__(self, tree: Disk, sources: Sources) -> None:
        self.tree = tree
        self.tops: list[Segments] = []
        self._ignores = sources.ignore
        self._excluded = _checked_globs(sources.exclude)
        self._here = tree.names(".")
        self._items: list[File | Notice] = []
        # By real path and role: the path under which each was first met.
        self._seen: dict[tuple[str, str], str] = {}

    def add(self, path: str, pattern: str, depth: int) -> None:
        """Depth first, in name order, without recursion."""
        names, real = self.tree.names(path), self.tree.real(path)
        if self.tree.content(path) is None and path != "." and not os.path.isdir(path):
            self.tops.append(names[:-1])
            file = File(path, names[-1], names[:-1], is_named=True)
            left_out = self._exclusion(path, names, len(names) - 1)
            # A shell's `*.md` names links too. Other formats have a shape that a key file lacks.
            if _type_of(file.name) == ".md":
                left_out = left_out or _disguise(file, real)
            self._items.append(left_out or self._repetition(path, real, names) or file)
            return
        self.tops.append(names)
        outer = files_above(self.tree, path, names) if self._ignores else []
        waiting, before = [_Step(path, real, names, pattern, tuple(outer))], len(self._items)
        while waiting:
            step = waiting.pop()
            found = self._visit(step, len(names), depth)
            if isinstance(found, list):
                waiting += found
            elif found:
                self._items.append(found)
        if pattern and len(self._items) == before:
            raise CatalogError(f"{inside(path, pattern)}: no file matches; check the pattern")

    def listing(self) -> Listing:
        """A file that a link makes a host's is read as that, and not again where it really lies."""
        linked = {real: path for (real, role), path in reversed(self._seen.items()) if role}
        plain = {path: real for (real, role), path in self._seen.items() if not role}
        items = [
            _repeated(item.path, linked[plain[item.path]])
            if isinstance(item, File) and plain.get(item.path) in linked
            else item
            for item in self._items
        ]
        return Listing(items, self.tree, self.tops)

    def _visit(self, step: _Step, top: int, depth: int) -> File | Notice | list[_Step] | None:
        """`top` names lead to the source."""
        path, names, inner = step.path, step.names, step.names[top:]
        is_file = self.tree.is_file(path)
        if step.pattern and inner and globs.matches(step.pattern, inner):
            step = step._replace(pattern="")
        elif step.pattern and (is_file or not globs.may_match_below(step.pattern, inner)):
            return None
        if inner:
            if not is_file and names[-1] in _TOOL_FOLDERS:
                return passed_over(path, "ignored", _TOOL_FOLDER)
            if left_out := self._exclusion(path, names, top):
                return left_out
            ignorer = step.ignored_by or ignored_by(step.ignore_files, names, not is_file)
            if ignorer and not _is_read_by_a_host(step, is_file):
                return passed_over(path, "git-ignored", f"{ignorer} ignores it", _TO_READ_ANYWAY)
            step = step._replace(ignored_by=ignorer)
        if not is_file:
            return self._enter(step, is_source=not inner)
        file = File(
            path,
            names[-1],
            names[:-1],
            depth + len(inner) - 1,
            content=self.tree.content(path),
            is_at_root=step.is_at_root,
        )
        return _disguise(file, step.real) or self._repetition(path, step.real, names) or file

    def _enter(self, step: _Step, is_source: bool) -> Notice | list[_Step]:
        path, real, names = step.path, step.real, step.names
        if any(f"{outer}/".startswith(f"{real.rstrip('/')}/") for outer in step.outer_reals):
            reason = "this link leads back to a folder that contains it"
            return Notice("warning", "link-loop", path, reason, "Remove the link.", skipped=True)
        if not step.pattern and (repeated := self._repetition(path, real, (*names, ""))):
            return repeated
        try:
            children = self.tree.children(path)
            if not is_source and (reason := self._reason_to_skip(step, children)):
                advice = "" if reason == _TOOL_FOLDER else _TO_READ_ANYWAY
                return passed_over(path, "ignored", reason, advice)
            ignore_files = self._ignore_files(step, children)
        except NotADirectoryError:
            return passed_over(path, "ignored", "this is no regular file")
        except (OSError, CatalogError) as error:
            reason = f"cannot be read ({getattr(error, 'strerror', error)})"
            advice = "Check its permissions, or where it leads if it is a link."
            return Notice("error", "unreadable", path, reason, advice, skipped=True)
        is_root = any(name == ".git" or name.lower() in hosts.HOST_FOLDERS for name in children)
        shared = (step.pattern, ignore_files, (*step.outer_reals, real), step.ignored_by, is_root)
        steps = []
        for name in sorted(children, reverse=True):
            child = inside(path, name)
            found = _Step(child, inside(real, name), (*names, name), *shared)
            steps.append(self._followed(found) if self.tree.is_link(child) else found)
        return steps

    def _followed(self, link: _Step) -> _Step:
        """A link is ignored if what it leads to is."""
        link = link._replace(real=self.tree.real(link.path))
        if link.ignored_by or not self._ignores:
            return link
        start = link.outer_reals[-1], link.names[:-1], link.ignore_files
        return link._replace(ignored_by=ignored_from(self.tree, *start, link.real))

    def _reason_to_skip(self, step: _Step, children: list[str]) -> str:
        if not _ENVIRONMENT_MARKS.isdisjoint(children):
            return _TOOL_FOLDER
        if not self._ignores:
            return ""
        name, parent = step.names[-1].lower(), "".join(step.names[-2:-1]).lower()
        if _TRASH.fullmatch(name):
            return "this is trash"
        is_copy = name == ".worktrees" or (name == "worktrees" and parent in hosts.HOST_FOLDERS)
        git = inside(step.path, ".git")
        if not is_copy and ".git" in children and self.tree.is_file(git):
            # A submodule has such a file too, and a skill may be installed as either.
            target = (self.tree.read(git) or b"").replace(b"\\", b"/").strip().split(b"/")
            is_copy = b"modules" not in target or target[-2] == b"worktrees"
            is_copy = is_copy and not hosts.place_of(step.names)
        return "this is a git worktree, a copy of the project" if is_copy else ""

    def _ignore_files(self, step: _Step, children: list[str]) -> tuple[IgnoreFile, ...]:
        is_repository = ".git" in children
        if not self._ignores or not (is_repository or ".gitignore" in children):
            return step.ignore_files
        depth = len(step.names)
        return tuple(files_in(self.tree, step.path, depth, is_repository, step.ignore_files))

    def _exclusion(self, path: str, names: Segments, top: int) -> Notice | None:
        """A glob may start at the source, at the working folder or at the top of the disk."""
        for glob in self._excluded:
            starts = [top, len(names) - 1] if "/" not in glob else [top, 0]
            starts += [len(self._here)] * (names[: len(self._here)] == self._here)
            if any(globs.matches(glob, names[start:]) for start in starts):
                return passed_over(path, "excluded", f"this matches the excluded {describe(glob)}")
        return None

    def _repetition(self, path: str, real: str, names: Segments) -> Notice | None:
        """One file may serve two hosts, or two projects, so it is met once in each such role."""
        role = ""
        for up, name in enumerate(reversed(names[:-1]), 1):
            if name.lower() in hosts.HOST_FOLDERS:
                role = f"{self.tree.real(above(path, up + bool(names[-1])))}/{name}"
                break
        if not role and names[-1] and hosts.place_of((), names[-1]):
            role = self.tree.real(above(path, 1))
        if (real, role) in self._seen:
            return _repeated(path, self._seen[real, role])
        self._seen[real, role] = path
        return None


def _checked_globs(given: Iterable[str]) -> list[str]:
    listed = [globs.with_slashes(os.path.expanduser(glob)) for glob in given]
    for glob in listed:
        globs.expand_braces(glob)
    return [glob.rstrip("/") for glob in listed if glob.strip("/")]


def _is_read_by_a_host(step: _Step, is_file: bool) -> bool:
    """People often keep these out of git, and their agents read them all the same."""
    if is_file:
        return bool(hosts.place_of(step.names[:-1], step.names[-1], step.is_at_root))
    return step.names[-1].lower() in hosts.HOST_FOLDERS or bool(hosts.place_of(step.names))


def _disguise(file: File, real: str) -> Notice | None:
    """A link named `notes.md` must not bring `.env` into a prompt."""
    name = real.rpartition("/")[2]
    if name == file.name or _type_of(name) == _type_of(file.name):
        return None
    reason = f"this links to {describe(name)}, which is another type of file"
    if _type_of(file.name) not in (*BY_SUFFIX, ".txt"):
        return passed_over(file.path, "unsupported", reason)
    return Notice("warning", "link-type", file.path, reason, "Copy its text instead.", skipped=True)


def _type_of(name: str) -> str:
    is_markdown = name.lower().endswith(FORMATS["markdown"].suffixes) or hosts.place_of((), name)
    return ".md" if is_markdown else os.path.splitext(name)[1].lower()


def _repeated(path: str, first: str) -> Notice:
    return passed_over(path, "repeated", f"this was already read as {first}")
