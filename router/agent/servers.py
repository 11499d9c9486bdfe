"""The `mcpServers` file of the gateway. Reading it needs no SDK, and starts nothing."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from importlib.metadata import distributions
from typing import Any

from router.basics.errors import CatalogError, RouterError, describe
from router.catalog.files import parse_json, read_text
from router.catalog.readers.spelling import by_fold, fold, respelled

HIDDEN = "[hidden]"
# As in pyproject.toml.
_OLDEST_SDK = (2, 4, 1)

# Each host has its own words for the same thing.
_URLS = ("httpUrl", "url", "serverUrl")
_INCLUDING = ("includeTools", "enabledTools", "allowedTools", "tools")
_EXCLUDING = ("excludeTools", "disabledTools", "deniedTools")
_SHAPES: dict[str, type | tuple[type, ...]] = {
    **dict.fromkeys(("type", "command", "cwd", *_URLS), str),
    **dict.fromkeys(("args", *_INCLUDING, *_EXCLUDING), list),
    **dict.fromkeys(("env", "headers"), dict),
    **dict.fromkeys(("enabled", "disabled"), bool),
    "timeout": (int, float),
}
_SHAPE_NAMES = {str: "text", list: "a list", dict: "an object", bool: "true or false"}
_KEYS = by_fold(_SHAPES)
_VARIABLE = re.compile(r"\$\{(?:env:)?([^{}]+?)(?::-([^{}]*))?\}")
# Under these stand MCP's and JSON Schema's own words, which a weak password may happen to be.
_GRAMMAR = ("type", "required", "resultType")
_SECRET_NAME = re.compile("auth|cookie|credential|key|pass|secret|token", re.IGNORECASE)


@dataclass(frozen=True, repr=False)
class ServerConfig:
    """How to reach one server. With a `fault`, it cannot be started."""

    name: str
    command: tuple[str, ...] = ()
    cwd: str | None = None
    env: Mapping[str, str] = field(default_factory=dict)
    url: str = ""
    headers: Mapping[str, str] = field(default_factory=dict)
    call_seconds: float | None = None
    included: tuple[tuple[str, ...], ...] = ()
    excluded: tuple[str, ...] = ()
    secrets: tuple[str, ...] = ()
    fault: str = ""

    def offers(self, tool: str) -> bool:
        """Whether the file's own lists let a tool through."""

        def is_among(patterns: tuple[str, ...]) -> bool:
            return any(fnmatchcase(tool, pattern) for pattern in patterns)

        return all(map(is_among, self.included)) and not is_among(self.excluded)

    def redacted(self, data: Any) -> Any:
        """Text, or JSON data, without the values of `env` and `headers`."""
        if isinstance(data, dict):
            return {
                key: value if key in _GRAMMAR and type(value) is not dict else self.redacted(value)
                for key, value in data.items()
            }
        if isinstance(data, list):
            return list(map(self.redacted, data))
        for secret in self.secrets if isinstance(data, str) else ():
            data = data.replace(secret, HIDDEN)
        return data


def require_sdk() -> None:
    found = [re.findall(r"\d+", package.version) for package in distributions(name="mcp")]
    if not (found and _OLDEST_SDK <= tuple(map(int, found[0])) < (3,)):
        raise RouterError(
            "--servers needs the gateway extra, and Python 3.11 or later; install the package "
            'again with it, as in: pip install ".[gateway]"'
        )


def read_servers(path: str) -> dict[str, ServerConfig]:
    """The servers that are switched on, less the router itself. A bad one costs only itself."""
    data = parse_json(read_text(path), path)
    top = respelled(data, by_fold(("mcpServers", "servers"))) if isinstance(data, dict) else {}
    listed = top.get("mcpServers", top.get("servers"))
    if not isinstance(listed, dict):
        example = '{"mcpServers": {"time": {"command": "mcp-server-time"}}}'
        raise CatalogError(f"{path}: there is no 'mcpServers' object; write it as {example}")
    servers = {}
    for name, given in listed.items():
        try:
            keys = _checked(given)
            if keys.get("enabled", True) and not keys.get("disabled") and not _is_ours(name, keys):
                servers[name] = _server(name, keys)
        except CatalogError as error:
            servers[name] = ServerConfig(name, fault=f"cannot be started: {error}")
    return servers


def variables_in(path: str) -> list[str]:
    """Those that the file names, which a host that filters the environment must pass on."""
    return sorted({found[1] for found in _VARIABLE.finditer(read_text(path))})


def _checked(given: object) -> dict[str, Any]:
    """No error quotes a value, since any may be a secret."""
    if not isinstance(given, dict):
        raise CatalogError("it must be an object with a 'command' or a 'url'")
    keys = {key: value for key, value in respelled(given, _KEYS).items() if value is not None}
    for key, value in keys.items():
        if key in _SHAPES and not isinstance(value, _SHAPES[key]):
            shape = next((n for t, n in _SHAPE_NAMES.items() if t is _SHAPES[key]), "a number")
            raise CatalogError(f"its {key!r} must be {shape}")
        items = value.values() if isinstance(value, dict) else value
        is_many = key in _SHAPES and isinstance(value, (dict, list))
        if is_many and not all(isinstance(item, (str, int, float)) for item in items):
            raise CatalogError(f"each value in its {key!r} must be text")
    return keys


def _is_ours(name: str, keys: dict[str, Any]) -> bool:
    """A host's own file lists the gateway too, which must not start itself."""
    words = " ".join(map(str, (keys.get("command"), *keys.get("args", ()))))
    return name == "knowledge-router" or bool(re.search(r"router\S* mcp .*--servers", words))


def _server(name: str, keys: dict[str, Any]) -> ServerConfig:
    secrets: set[str] = set()

    def hide(label: str, value: str, is_private: bool = True) -> None:
        # Hiding "1" or "true" wherever it stands would make a server's text unreadable.
        shortest = 4 if _SECRET_NAME.search(label) else 8 if is_private else len(value) + 1
        secrets.update(text for text in map(str.strip, value.splitlines()) if len(text) >= shortest)

    def expanded(value: object, is_private: bool = False) -> str:
        def replacement(found: re.Match[str]) -> str:
            text = os.environ.get(found[1]) or found[2]
            if text is None and found[1] not in os.environ:
                raise CatalogError(f"the variable {describe(found[1])} is not set")
            hide(found[1], text or "", is_private)
            return text or ""

        text = str(value).lower() if isinstance(value, bool) else str(value)
        return _VARIABLE.sub(replacement, text)

    env = {key: expanded(value, True) for key, value in keys.get("env", {}).items()}
    headers = {key: expanded(value, True).strip() for key, value in keys.get("headers", {}).items()}
    for key, value in env.items():
        hide(key, value)
    for key, value in headers.items():
        if not (value.isascii() and value.isprintable()):
            raise CatalogError(f"its header {describe(key)} must be one line of plain ASCII")
        # A server may quote a token without the scheme before it.
        hide(key, value)
        hide(key, value.rpartition(" ")[2])
    url = expanded(next((keys[key] for key in _URLS if key in keys), ""), True)
    words = (keys["command"], *keys.get("args", ())) if keys.get("command") else ()
    command = tuple(map(expanded, words))
    if fold(keys.get("type", "")) in ("sse", "ws"):
        raise CatalogError("only stdio and streamable HTTP are spoken; leave it with the host")
    if bool(command) == bool(url):
        raise CatalogError("it needs either a 'command' or a 'url'")
    timeout = keys.get("timeout", 0)
    return ServerConfig(
        name,
        command,
        os.path.expanduser(expanded(keys.get("cwd", ""))) or None,
        env,
        url,
        headers,
        # Most hosts count in milliseconds, and a few in seconds.
        timeout / 1000 if timeout >= 1000 else timeout if timeout > 0 else None,
        tuple(tuple(map(str, keys[key])) for key in _INCLUDING if key in keys),
        tuple(str(tool) for key in _EXCLUDING for tool in keys.get(key, ())),
        tuple(sorted(secrets, key=len, reverse=True)),
    )
