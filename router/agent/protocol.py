"""MCP over stdio, for a server that has only tools: one JSON-RPC message a line."""

import json
import traceback
from collections.abc import Iterator, Mapping, Sequence
from typing import IO, Any, Protocol

from router import __version__
from router.basics.errors import RouterError, describe

HANDSHAKE_REVISIONS = ("2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05")
STATELESS_REVISION = "2026-07-28"
MAX_MESSAGE_BYTES = 2 * 1024 * 1024

_REVISIONS = [STATELESS_REVISION, *HANDSHAKE_REVISIONS]
_BATCHING_REVISION = "2025-03-26"
_VERSION_KEY = "io.modelcontextprotocol/protocolVersion"
_CAPABILITIES_KEY = "io.modelcontextprotocol/clientCapabilities"
_SERVER_KEY = "io.modelcontextprotocol/serverInfo"
_SERVER = {"name": "knowledge-router", "version": __version__}
# The tools' definitions say nothing of the catalog, and never change while the server runs.
_CACHEABLE = {"ttlMs": 3_600_000, "cacheScope": "public"}

_NOT_JSON = -32700
_INVALID_REQUEST = -32600
_UNKNOWN_METHOD = -32601
_INVALID_PARAMS = -32602
_INTERNAL_ERROR = -32603
_UNSUPPORTED_REVISION = -32022

Message = dict[str, Any]


class Toolbox(Protocol):
    """What a server offers."""

    instructions: str
    definitions: Sequence[Mapping[str, Any]]

    def call(self, name: str, arguments: Mapping[str, Any]) -> str:
        """A tool's answer. A `RouterError` is shown to the model, so that it can try again."""


class _Refusal(Exception):
    def __init__(self, code: int, message: str, **data: Any) -> None:
        self.error = {"code": code, "message": message} | ({"data": data} if data else {})


def serve(toolbox: Toolbox, source: IO[bytes], sink: IO[bytes]) -> None:
    """Answer each line until the input closes."""
    session = _Session(toolbox)
    for line in _lines(source):
        reply = session.reply_to(line)
        if reply:
            sink.write(json.dumps(reply, separators=(",", ":")).encode() + b"\n")
            sink.flush()


def _lines(source: IO[bytes]) -> Iterator[bytes | None]:
    """Each line with something on it. None stands for one too long to hold."""
    while line := source.readline(MAX_MESSAGE_BYTES + 1):
        if len(line.removesuffix(b"\n")) > MAX_MESSAGE_BYTES:
            while line and not line.endswith(b"\n"):
                line = source.readline(MAX_MESSAGE_BYTES)
            yield None
        elif line.strip():
            yield line


def _failure(id_: object, refusal: _Refusal) -> Message:
    """MCP's schemas refuse JSON-RPC's null id, so an id that cannot be told is left out."""
    return {"jsonrpc": "2.0", "error": refusal.error} | ({} if id_ is None else {"id": id_})


class _Session:
    """A request that names its revision stands alone; any other needs `initialize` first."""

    def __init__(self, toolbox: Toolbox) -> None:
        self._toolbox = toolbox
        self._agreed: str | None = None

    def reply_to(self, line: bytes | None) -> Message | list[Message] | None:
        if line is None:
            reason = f"the message is over {MAX_MESSAGE_BYTES >> 20} MB"
            return _failure(None, _Refusal(_INVALID_REQUEST, reason))
        try:
            message = json.loads(line)
        except (ValueError, RecursionError):
            return _failure(None, _Refusal(_NOT_JSON, "the line is not JSON in UTF-8"))
        if message and isinstance(message, list) and self._agreed == _BATCHING_REVISION:
            return list(filter(None, map(self._reply, message)))
        return self._reply(message)

    def _reply(self, message: object) -> Message | None:
        if not isinstance(message, dict):
            return _failure(None, _Refusal(_INVALID_REQUEST, "a message must be an object"))
        method = message.get("method")
        is_notification = isinstance(method, str) and "id" not in message
        if is_notification or (method is None and message.keys() & {"result", "error"}):
            return None
        id_ = message["id"] if type(message.get("id")) in (str, int) else None
        try:
            if id_ is None or message.get("jsonrpc") != "2.0" or not isinstance(method, str):
                reason = 'a request needs "jsonrpc": "2.0", a method, and a text or whole-number id'
                raise _Refusal(_INVALID_REQUEST, reason)
            result = self._result(method, _object(message, "params"))
        except _Refusal as refusal:
            return _failure(id_, refusal)
        except Exception as error:
            traceback.print_exc()
            return _failure(id_, _Refusal(_INTERNAL_ERROR, f"the server failed: {error!r}"))
        return {"jsonrpc": "2.0", "id": id_, "result": result}

    def _result(self, method: str, params: Message) -> Message:
        meta = _object(params, "_meta")
        if method == "initialize":
            asked = params.get("protocolVersion")
            self._agreed = asked if asked in HANDSHAKE_REVISIONS else HANDSHAKE_REVISIONS[0]
            return {"protocolVersion": self._agreed, "serverInfo": _SERVER, **self._offer()}
        if method == "ping" and _VERSION_KEY not in meta:
            return {}
        if method not in ("server/discover", "tools/list", "tools/call"):
            raise _Refusal(_UNKNOWN_METHOD, f"there is no method {describe(method)}")
        is_stateless = _VERSION_KEY in meta or method == "server/discover" or not self._agreed
        if is_stateless:
            _check_revision(meta)
        if method == "tools/call":
            result = self._call(params)
        elif method == "tools/list":
            result = self._list(params) | (_CACHEABLE if is_stateless else {})
        else:
            result = {"supportedVersions": _REVISIONS, **self._offer(), **_CACHEABLE}
        if is_stateless:
            result |= {"resultType": "complete", "_meta": {_SERVER_KEY: _SERVER}}
        return result

    def _offer(self) -> Message:
        line = self._toolbox.instructions
        return {"capabilities": {"tools": {}}, **({"instructions": line} if line else {})}

    def _list(self, params: Message) -> Message:
        if params.get("cursor") is not None:
            raise _Refusal(_INVALID_PARAMS, "the list has one page, so no cursor is valid")
        return {"tools": self._toolbox.definitions}

    def _call(self, params: Message) -> Message:
        name, names = params.get("name"), [tool["name"] for tool in self._toolbox.definitions]
        if not isinstance(name, str) or name not in names:
            reason = f"there is no tool {describe(name)}; use {', '.join(names)}"
            raise _Refusal(_INVALID_PARAMS, reason)
        try:
            text, is_error = self._toolbox.call(name, _object(params, "arguments")), False
        except RouterError as error:
            text, is_error = str(error), True
        # Strict JSON parsers refuse a lone surrogate, and with it the whole reply.
        text = text.encode(errors="backslashreplace").decode()
        return {"content": [{"type": "text", "text": text}], "isError": is_error}


def _object(holder: Message, key: str) -> Message:
    value = holder.get(key)
    if value is not None and not isinstance(value, dict):
        raise _Refusal(_INVALID_PARAMS, f"{key} must be an object, not {describe(value)}")
    return value or {}


def _check_revision(meta: Message) -> None:
    asked = meta.get(_VERSION_KEY)
    if isinstance(asked, str) and asked != STATELESS_REVISION:
        reason = f"only {STATELESS_REVISION} is served statelessly; earlier ones need initialize"
        raise _Refusal(_UNSUPPORTED_REVISION, reason, supported=_REVISIONS, requested=asked)
    if not isinstance(asked, str) or not isinstance(meta.get(_CAPABILITIES_KEY), dict):
        reason = f"send initialize first, or put {_VERSION_KEY} and {_CAPABILITIES_KEY} in _meta"
        raise _Refusal(_INVALID_PARAMS, reason)
