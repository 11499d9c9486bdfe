"""What one context of a conversation already has, kept between runs of the hook."""

import json
import os
import time
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256

from router.store import cache_folder

_KEPT_SECONDS = 30 * 24 * 60 * 60


def digest(*parts: str) -> str:
    """Stands for a name or a path, so that no word of a prompt is kept."""
    return sha256(ascii(parts).encode()).hexdigest()[:16]


class Conversation:
    """The slugs of cards, and digests of what was used. Without a name, nothing is remembered."""

    def __init__(self, name: str, context: str = "") -> None:
        self._folder = os.path.join(cache_folder(), "conversations")
        self._path = os.path.join(self._folder, digest(name, context)) if name else ""

    def told(self) -> set[str]:
        with suppress(OSError, ValueError, TypeError), open(self._path, "rb") as file:
            return set(map(json.loads, file))
        return set()

    def remember(self, known: Iterable[str]) -> None:
        lines = "".join(json.dumps(one) + "\n" for one in known)
        if self._path and lines:
            if not os.path.exists(self._path):
                self._make_room()
            # One write, so that two hooks do not mix theirs.
            with open(self._path, "ab", 0) as file:
                file.write(lines.encode())

    def forget(self) -> None:
        with suppress(FileNotFoundError):
            os.remove(self._path)

    def _make_room(self) -> None:
        for folder in (cache_folder(), self._folder):
            os.makedirs(folder, mode=0o700, exist_ok=True)
        for name in os.listdir(self._folder):
            # Another hook may be clearing the same files.
            with suppress(OSError):
                path = os.path.join(self._folder, name)
                if os.path.getmtime(path) < time.time() - _KEPT_SECONDS:
                    os.remove(path)
