"""What the hook writes down: the cards of each conversation, and the log if one is asked for."""

import json
import os
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from zlib import crc32

from router.agent.suggestion import Suggestion
from router.basics.errors import RouterError
from router.store import cache_folder

_KEPT_SECONDS = 30 * 24 * 60 * 60


class Conversation:
    """The slugs already suggested in one conversation. Without a name, nothing is remembered."""

    def __init__(self, name: str) -> None:
        key = name.encode(errors="surrogatepass")
        self._folder = os.path.join(cache_folder(), "conversations")
        checksums = f"{crc32(key):08x}{crc32(key[::-1]):08x}"
        self._path = os.path.join(self._folder, checksums) if name else ""

    def told(self) -> set[str]:
        with suppress(OSError, ValueError, TypeError), open(self._path, "rb") as file:
            return set(map(json.loads, file))
        return set()

    def remember(self, slugs: Iterable[str]) -> None:
        if self._path:
            if not os.path.exists(self._path):
                self._make_room()
            _append(self._path, slugs)

    def _make_room(self) -> None:
        for folder in (cache_folder(), self._folder):
            os.makedirs(folder, mode=0o700, exist_ok=True)
        for name in os.listdir(self._folder):
            # Another hook may be clearing the same files.
            with suppress(OSError):
                path = os.path.join(self._folder, name)
                if os.path.getmtime(path) < time.time() - _KEPT_SECONDS:
                    os.remove(path)


def log(path: str, prompt: str, scope: Mapping[str, str], suggestion: Suggestion) -> None:
    """Add a line that `evaluate` reads once it has `relevant`."""
    options = {"paths": suggestion.paths, "scope": scope}
    line = {
        "problem": prompt,
        **{name: value for name, value in options.items() if value},
        "suggested": [card.slug for card in suggestion.cards],
        "withheld": suggestion.withheld,
        "reason": suggestion.reason,
        "time": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()),
    }
    try:
        os.makedirs(os.path.dirname(path), exist_ok=True)
        _append(path, [line])
    except OSError as error:
        raise RouterError(f"the log {path} cannot be written ({error.strerror})") from None


def _append(path: str, lines: Iterable[object]) -> None:
    """JSON Lines for this user's eyes, in one write so that two hooks do not mix theirs."""
    text = "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines)
    with open(path, "a+b", 0, opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        # An editor may have saved the file without its last line break.
        if file.seek(0, os.SEEK_END) and file.seek(-1, os.SEEK_END) >= 0 and file.read() != b"\n":
            text = "\n" + text
        file.write(text.encode(errors="backslashreplace"))
