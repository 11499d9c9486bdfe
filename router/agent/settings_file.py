"""A host's settings file, read strictly and replaced in one step."""

import codecs
import os
import shutil
from contextlib import suppress
from typing import Any

from router.agent.json_edits import without_comments
from router.basics.errors import CatalogError, describe
from router.catalog.files import parse_json, read_bytes


class SettingsFile:
    """`text` is what the file held when it was opened: nothing, if there was no file."""

    def __init__(self, path: str, allows_comments: bool) -> None:
        self.path = path
        self._allows_comments = allows_comments
        data = read_bytes(path, path) if os.path.exists(path) else b""
        self._encoding = "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else "utf-8"
        try:
            self.text = data.decode(self._encoding)
        except UnicodeDecodeError:
            raise CatalogError(f"{path}: this is not UTF-8 text; save it as that") from None

    def parsed(self, text: str) -> dict[str, Any]:
        """The settings in a text meant for this file."""
        plain = without_comments(text) if self._allows_comments else text
        settings = parse_json(plain, self.path) if text.strip() else {}
        if not isinstance(settings, dict):
            raise CatalogError(f"{self.path}: settings are an object, not {describe(settings)}")
        return settings

    def replace(self, text: str) -> None:
        """Write the text, through any link. With no text, the file goes, and its folder if bare."""
        self.parsed(text)
        try:
            if text or os.path.islink(self.path):
                _write(os.path.realpath(self.path), (text or "{}\n").encode(self._encoding))
            else:
                os.remove(self.path)
                self._remove_bare_folder()
        except OSError as error:
            raise CatalogError(f"{self.path}: cannot be written ({error.strerror})") from None

    def _remove_bare_folder(self) -> None:
        folder = os.path.dirname(self.path)
        if os.path.basename(folder).startswith("."):
            with suppress(OSError):
                os.rmdir(folder)


def _write(path: str, data: bytes) -> None:
    exists = os.path.exists(path)
    if exists:
        # Renaming would replace a file that its owner made read-only.
        open(path, "ab").close()
    os.makedirs(os.path.dirname(path), exist_ok=True)
    draft = f"{path}.{os.getpid()}.tmp"
    try:
        with open(draft, "xb") as file:
            if exists:
                shutil.copymode(path, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, path)
    finally:
        with suppress(FileNotFoundError):
            os.remove(draft)
