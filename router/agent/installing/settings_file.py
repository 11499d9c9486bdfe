"""A host's settings file: read strictly, edited in memory, and replaced in one step."""

import codecs
import os
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any

from router.agent.installing import json_edits, toml_edits
from router.basics.errors import CatalogError, describe
from router.catalog.files import read_bytes
from router.catalog.hosts.switches import parse_settings


class SettingsFile:
    """`text` is what it will hold, and `original` what it held: None, if there was no file.

    A file that was there, empty, is filled without a last line break. By that it is later
    emptied again, where one that was made here is deleted. The `levels` folders above it go
    too if they are bare, less one for each blank line at its end, which stands for one that was
    there, empty.
    """

    def __init__(self, path: str, allows_comments: bool, levels: int) -> None:
        self.path = path
        self._folders = list(Path(path).parents[:levels])
        self._allows_comments = allows_comments
        self._edits = toml_edits if path.endswith(".toml") else json_edits
        data = read_bytes(path, path) if os.path.exists(path) else None
        self._encoding = "utf-8-sig" if (data or b"").startswith(codecs.BOM_UTF8) else "utf-8"
        try:
            self.original = None if data is None else data.decode(self._encoding)
        except UnicodeDecodeError:
            raise CatalogError(f"{path}: this is not UTF-8 text; save it as that") from None
        body = (self.original or "").lstrip()
        self._head = (self.original or "").removesuffix(body)
        self._tail = "\n" * max(len(body) - len(body.rstrip("\n")) - 1, 0)
        body = body.removesuffix(self._tail)
        there = [folder for folder in self._folders if os.access(folder, os.R_OK)]
        if data is None and there and there[0].is_dir() and not any(there[0].iterdir()):
            self._tail = "\n" * len(there)
        is_open_ended = self.original is not None and not body.endswith("\n")
        self._lacking = ("\r\n" if "\r\n" in body else "\n") * is_open_ended
        self.text = body + self._lacking * bool(body)

    @property
    def content(self) -> str | None:
        """What saving would write, or None if the file is to go."""
        if self.text or self._head or self._lacking:
            return self._head + self.text.removesuffix(self._lacking) + self._tail
        return "{}\n" * (self._edits is json_edits) if os.path.islink(self.path) else None

    @property
    def is_changed(self) -> bool:
        return self.content != self.original and bool(self.text or self.original)

    def get(self, *key: str, kind: type = object) -> Any:
        """The value at a key, or None. It must be of the kind given."""
        value: Any = parse_settings(self.text, self.path, self._allows_comments)
        for place, name in enumerate(key, 1):
            wanted = kind if place == len(key) else dict
            if name not in value:
                return None
            if not isinstance(value := value[name], wanted):
                found = describe(value)
                raise CatalogError(
                    f"{self.path}: {name!r} must be {describe(wanted())}, not {found}"
                )
        return value

    def assign(self, key: json_edits.Path, value: object) -> None:
        self._take(self._edits.assigned(self.text, key, value), key)

    def remove(self, key: json_edits.Path) -> None:
        self._take(self._edits.removed(self.text, key), key)

    def _take(self, text: str, key: json_edits.Path) -> None:
        try:
            parse_settings(text, self.path, self._allows_comments)
        except CatalogError:
            message = f"{self.path}: {key[0]!r} cannot be edited as it is written; make it a table"
            raise CatalogError(message) from None
        self.text = text

    def save(self) -> None:
        self._put(self.content)

    def restore(self) -> None:
        self._put(self.original)

    def _put(self, content: str | None) -> None:
        """Write through any link. With no content, the file goes."""
        try:
            if content is not None:
                return _write(os.path.realpath(self.path), content.encode(self._encoding))
            with suppress(FileNotFoundError):
                os.remove(self.path)
        except OSError as error:
            raise CatalogError(f"{self.path}: cannot be written ({error.strerror})") from None
        for folder in self._folders[: len(self._folders) - len(self._tail)]:
            with suppress(OSError):
                folder.rmdir()
        return None


def _write(path: str, data: bytes) -> None:
    status = os.stat(path) if os.path.exists(path) else None
    if status:
        # Renaming would replace a file that its owner made read-only.
        open(path, "ab").close()
    os.makedirs(os.path.dirname(path), exist_ok=True)
    draft = f"{path}.{os.getpid()}.tmp"
    try:
        with open(draft, "xb") as file:
            can_stand_in = status is None or _made_like(draft, path, status)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if can_stand_in:
            os.replace(draft, path)
        else:
            shutil.copyfile(draft, path)
    finally:
        with suppress(FileNotFoundError):
            os.remove(draft)


def _made_like(draft: str, path: str, status: os.stat_result) -> bool:
    """Whether the draft could be given all that the file has beside its text."""
    shutil.copystat(path, draft)
    try:
        if hasattr(os, "chown"):
            os.chown(draft, status.st_uid, status.st_gid)
    except OSError:
        return False
    return status.st_nlink == 1
