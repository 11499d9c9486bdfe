"""The log of real use, a JSON line for each turn, search and use of an entry.

`evaluation/usage.py` reads it.
"""

import json
import os
import re
import stat
from collections.abc import Iterable, Mapping
from datetime import datetime, timezone
from hashlib import sha256
from pathlib import Path
from typing import Literal, NamedTuple

from router.agent.suggestion import Suggestion
from router.basics.errors import RouterError

# "typed" is the person's own /name or $name. The others are the agent's doing.
How = Literal["invoked", "read", "called", "typed"]

# What may hold a person's words.
_PRIVATE = ("problem", "paths", "reason")


class Log(NamedTuple):
    """Where one conversation's events go. Without `prompts`, only slugs and times are kept."""

    path: str
    host: str = ""
    conversation: str = ""
    prompts: bool = True

    def turn(
        self,
        problem: str,
        suggestion: Suggestion,
        scope: Mapping[str, str],
        *,
        watched: bool,
        failed: bool = False,
    ) -> None:
        """A prompt, or a `failed` command's error. If `watched`, the host reports what is used."""
        self._write(
            "failure" if failed else "prompt",
            problem=problem,
            paths=suggestion.paths or None,
            scope=dict(scope) or None,
            suggested=[card.slug for card in suggestion.cards],
            always=[item.slug for item in suggestion.result.always] or None,
            withheld=suggestion.withheld,
            reason=suggestion.reason,
            watched=watched,
        )

    def search(self, problem: str, found: Iterable[str]) -> None:
        self._write("search", problem=problem, found=list(found))

    def use(self, slug: str, how: How) -> None:
        self._write("use", slug=slug, how=how)

    def _write(self, event: str, **fields: object) -> None:
        # A conversation may be named by its transcript's path, which names the user.
        digest = sha256(self.conversation.encode(errors="surrogatepass")).hexdigest()[:16]
        line = {
            "event": event,
            **{name: v for name, v in fields.items() if self.prompts or name not in _PRIVATE},
            "host": self.host or None,
            "conversation": digest if self.conversation else None,
            "time": datetime.now(timezone.utc).strftime("%Y-%m-%dT%H:%M:%SZ"),
        }
        path = Path(os.path.realpath(self.path))
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            _hide_from_git(path)
            text = json.dumps({k: v for k, v in line.items() if v is not None}, ensure_ascii=False)
            _append(path, text.encode(errors="backslashreplace"), 0o600)
        except OSError as error:
            raise RouterError(f"the log {self.path} cannot be written ({error.strerror})") from None


def _append(path: Path, line: bytes, mode: int = 0o666) -> None:
    """One write to the end of the file, so that two writers neither mix nor lose lines."""
    with open(path, "a+b", 0, opener=lambda name, flags: os.open(name, flags, mode)) as file:
        status = os.fstat(file.fileno())
        # An editor may have saved the file for all to read, or without its last line break.
        if stat.S_ISREG(status.st_mode) and status.st_mode & ~mode & 0o066:
            path.chmod(mode)
        if status.st_size and file.seek(-1, os.SEEK_END) >= 0 and file.read(1) != b"\n":
            line = b"\n" + line
        file.write(line + b"\n")


def _hide_from_git(path: Path) -> None:
    """List the log in its repository's `info/exclude`, which is itself never committed."""
    root = next((folder for folder in path.parents if (folder / ".git").exists()), None)
    if root is None or path.is_dir():
        return
    git = root / ".git"
    if git.is_file():
        git = root / os.fsdecode(git.read_bytes()).removeprefix("gitdir:").strip()
    if (git / "commondir").is_file():
        git /= os.fsdecode((git / "commondir").read_bytes()).strip()
    name = re.sub(r"[\\*?\[ ]", r"\\\g<0>", path.relative_to(root).as_posix())
    pattern, exclude = os.fsencode(f"/{name}"), git / "info" / "exclude"
    if git.is_dir() and not (exclude.exists() and pattern in exclude.read_bytes().splitlines()):
        exclude.parent.mkdir(exist_ok=True)
        _append(exclude, pattern)
