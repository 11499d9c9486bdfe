"""The two places that files are read from, which a walk cannot tell apart: disk and memory."""

import os
import posixpath
from collections.abc import Mapping

from router.basics.errors import CatalogError, describe
from router.catalog.files import read_bytes


class Disk:
    """Paths have forward slashes. `consulted` gathers each one whose state decided something."""

    def __init__(self) -> None:
        self.consulted: dict[str, None] = {}

    def names(self, path: str) -> tuple[str, ...]:
        """The names that lead to a path from the very top."""
        return tuple(filter(None, os.path.abspath(path).replace(os.sep, "/").split("/")))

    def home(self) -> tuple[str, ...] | None:
        return self.names(os.path.expanduser("~"))

    def children(self, path: str) -> list[str]:
        self.consulted[path] = None
        return os.listdir(path)

    def is_file(self, path: str) -> bool:
        return os.path.isfile(path)

    def is_link(self, path: str) -> bool:
        is_link = os.path.islink(path)
        if is_link:
            self.consulted[path] = None
        return is_link

    def real(self, path: str) -> str:
        return os.path.realpath(path).replace(os.sep, "/")

    def exists(self, path: str) -> bool:
        found = os.path.exists(path)
        # Git touches its folder at every command, but not the description in it.
        is_busy = found and path.endswith(".git") and os.path.isdir(path)
        self.consulted[f"{path}/description" if is_busy else path] = None
        return found

    def content(self, path: str) -> bytes | None:
        """A file's bytes if they are at hand, and need not be read."""
        return None

    def read(self, path: str) -> bytes | None:
        """A file that says something about the others, or None if there is no such file."""
        self.consulted[path] = None
        return read_bytes(path, path) if os.path.isfile(path) else None


class Memory(Disk):
    """A folder that is given as relative paths and their contents. Its own path is `.`."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        super().__init__()
        self._files: dict[str, bytes] = {}
        self._folders: dict[str, dict[str, None]] = {".": {}}
        for path, content in files.items():
            names = self.names(path)
            if not names:
                raise CatalogError(
                    f"{describe(path)} is no file name; give each file a relative path"
                )
            self._files["/".join(names)] = content
            for count, name in enumerate(names):
                self._folders.setdefault("/".join(names[:count]) or ".", {})[name] = None

    def names(self, path: str) -> tuple[str, ...]:
        return tuple(name for name in path.replace("\\", "/").split("/") if name not in ("", "."))

    def home(self) -> None:
        return None

    def children(self, path: str) -> list[str]:
        return list(self._folders[path])

    def is_file(self, path: str) -> bool:
        return path in self._files

    def is_link(self, path: str) -> bool:
        return False

    def real(self, path: str) -> str:
        return path

    def exists(self, path: str) -> bool:
        return path in self._files or path in self._folders

    def content(self, path: str) -> bytes | None:
        return self._files.get(path)

    def read(self, path: str) -> bytes | None:
        self.consulted[path] = None
        return self._files.get(path)


def inside(folder: str, name: str) -> str:
    return name if folder == "." else f"{folder.rstrip('/')}/{name}".removeprefix("./")


def above(path: str, levels: int, name: str = "") -> str:
    """The folder so many levels above a path, or something in that folder."""
    return posixpath.normpath(posixpath.join(path, *[".."] * levels, name))
