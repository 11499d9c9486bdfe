"""What the gateway last saw of each server, kept so that it need not start them all again."""

import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from hashlib import sha256
from tempfile import NamedTemporaryFile
from typing import Any

from router.agent.servers import ServerConfig, read_servers
from router.store import cache_folder
from router.text.display import counted, printable


@dataclass
class ServerState:
    """`launch` is a digest of how the server was started; `listed_at` is 0 until it has answered.

    A `failure` reads on from the server's name. Nothing here holds a secret.
    """

    launch: str = ""
    tools: dict[str, dict[str, Any]] = field(default_factory=dict)
    listed_at: float = 0
    failure: str = ""
    is_noisy: bool = False

    @classmethod
    def of(cls, server: ServerConfig, file: str | None) -> "ServerState":
        """As saved for the servers file, if the server is still started in the same way."""
        launch = _digest(server.command, server.cwd, server.env, server.url, server.headers)
        saved = _load(file, server.name) if file else cls()
        return saved if saved.launch == launch else cls(launch)

    def save(self, file: str, name: str) -> None:
        path = _path(file, name)
        with suppress(OSError):
            for folder in (cache_folder(), os.path.dirname(path)):
                os.makedirs(folder, 0o700, exist_ok=True)
            with NamedTemporaryFile("w", dir=os.path.dirname(path), delete=False) as draft:
                json.dump(asdict(self), draft)
            os.replace(draft.name, path)


def status_lines(file: str) -> list[str]:
    """How each server fared when the gateway last started it."""
    lines = []
    for name, server in read_servers(file).items():
        state = _load(file, name)
        offered = counted(sum(map(server.offers, state.tools)), "tool")
        facts = (
            offered if state.listed_at else "",
            server.fault or state.failure,
            "writes lines that are not MCP on its output" if state.is_noisy else "",
        )
        lines.append(printable(f"{name}: {'; '.join(filter(None, facts)) or 'not started yet'}"))
    return lines


def _load(file: str, name: str) -> ServerState:
    try:
        with open(_path(file, name), "rb") as saved:
            return ServerState(**json.load(saved))
    except (OSError, ValueError, TypeError):
        return ServerState()


def _path(file: str, name: str) -> str:
    return os.path.join(cache_folder(), "servers", f"{_digest(os.path.realpath(file), name)}.json")


def _digest(*parts: object) -> str:
    return sha256(json.dumps(parts).encode()).hexdigest()[:24]
