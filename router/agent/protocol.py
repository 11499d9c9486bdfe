"""MCP over stdio, for a server that has only tools: one JSON-RPC message a line."""

import json
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from functools import partial
from threading import Lock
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
# Text, or a whole `CallToolResult`.
ToolResult = str | Message
# Takes a notification's `progress`, `total` and `message`.
OnProgress = Callable[[Message], None]


class Toolbox(Protocol):
    """What a server offers."""

    instructions: str
    definitions: Sequence[Mapping[str, Any]]

    def call(
        self, name: str, arguments: Mapping[str, Any], on_progress: OnProgress | None
    ) -> ToolResult | Future[ToolResult]:
        """A tool's answer. A `RouterError` is shown to the model, so that it can try again.

        While a future runs, other requests are answered, and the client may cancel it.
        """


class ProtocolError(Exception):
    """A JSON-RPC error to answer with."""

    def __init__(self, code: int, message: str, data: object = None) -> None:
        self.error = {"code": code, "message": message} | ({} if data is None else {"data": data})


def serve(toolbox: Toolbox, source: IO[bytes], sink: IO[bytes]) -> None:
    """Answer each line until the input closes."""
    session = _Session(toolbox, sink)
    try:
        for line in _lines(source):
            if reply := session.reply_to(line):
                session.send(reply)
    finally:
        for future in list(session.running.values()):
            future.cancel()


def _lines(source: IO[bytes]) -> Iterator[bytes | None]:
    """Each line with something on it. None stands for one too long to hold."""
    while line := source.readline(MAX_MESSAGE_BYTES + 1):
        if len(line.removesuffix(b"\n")) > MAX_MESSAGE_BYTES:
            while line and not line.endswith(b"\n"):
                line = source.readline(MAX_MESSAGE_BYTES)
            yield None
        elif line.strip():
            yield line


def _failure(id_: object, code: int, reason: str) -> Message:
    """MCP's schemas refuse JSON-RPC's null id, so an id that cannot be told is left out."""
    error = {"code": code, "message": reason}
    return {"jsonrpc": "2.0", "error": error} | ({} if id_ is None else {"id": id_})


def _response(id_: object, work: Callable[[], Message | None]) -> Message | None:
    try:
        result = work()
    except ProtocolError as refusal:
        return {"jsonrpc": "2.0", "id": id_, "error": refusal.error}
    except Exception as error:
        traceback.print_exc()
        return _failure(id_, _INTERNAL_ERROR, f"the server failed: {error!r}")
    return None if result is None else {"jsonrpc": "2.0", "id": id_, "result": result}


class _Session:
    """A request that names its revision stands alone; any other needs `initialize` first."""

    def __init__(self, toolbox: Toolbox, sink: IO[bytes]) -> None:
        self.running: dict[object, Future[ToolResult]] = {}
        self._toolbox = toolbox
        self._sink, self._sink_lock = sink, Lock()
        self._agreed: str | None = None

    def send(self, message: object) -> None:
        with self._sink_lock:
            self._sink.write(json.dumps(message, separators=(",", ":")).encode() + b"\n")
            self._sink.flush()

    def reply_to(self, line: bytes | None) -> Message | list[Message] | None:
        if line is None:
            reason = f"the message is over {MAX_MESSAGE_BYTES >> 20} MB"
            return _failure(None, _INVALID_REQUEST, reason)
        try:
            message = json.loads(line)
        except (ValueError, RecursionError):
            return _failure(None, _NOT_JSON, "the line is not JSON in UTF-8")
        if message and isinstance(message, list) and self._agreed == _BATCHING_REVISION:
            return list(filter(None, map(self._reply, message)))
        return self._reply(message)

    def _reply(self, message: object) -> Message | None:
        if not isinstance(message, dict):
            return _failure(None, _INVALID_REQUEST, "a message must be an object")
        method = message.get("method")
        if method == "notifications/cancelled" and isinstance(message.get("params"), dict):
            if future := self.running.get(_identifier(message["params"], "requestId")):
                future.cancel()
            return None
        is_notification = isinstance(method, str) and "id" not in message
        if is_notification or (method is None and message.keys() & {"result", "error"}):
            return None
        id_ = _identifier(message, "id")
        if id_ is None or message.get("jsonrpc") != "2.0" or not isinstance(method, str):
            reason = 'a request needs "jsonrpc": "2.0", a method, and a text or whole-number id'
            return _failure(id_, _INVALID_REQUEST, reason)
        return _response(id_, lambda: self._result(id_, method, _object(message, "params")))

    def _result(self, id_: object, method: str, params: Message) -> Message | None:
        """None if it is to be sent later."""
        meta = _object(params, "_meta")
        if method == "initialize":
            asked = params.get("protocolVersion")
            self._agreed = asked if asked in HANDSHAKE_REVISIONS else HANDSHAKE_REVISIONS[0]
            return {"protocolVersion": self._agreed, "serverInfo": _SERVER, **self._offer()}
        if method == "ping" and _VERSION_KEY not in meta:
            return {}
        if method not in ("server/discover", "tools/list", "tools/call"):
            raise ProtocolError(_UNKNOWN_METHOD, f"there is no method {describe(method)}")
        is_stateless = _VERSION_KEY in meta or method == "server/discover" or not self._agreed
        if is_stateless:
            _check_revision(meta)
        if method == "tools/call":
            return self._call(id_, params, is_stateless)
        if method == "tools/list":
            result = self._list(params) | (_CACHEABLE if is_stateless else {})
        else:
            result = {"supportedVersions": _REVISIONS, **self._offer(), **_CACHEABLE}
        return _stamped(result) if is_stateless else result

    def _offer(self) -> Message:
        line = self._toolbox.instructions
        return {"capabilities": {"tools": {}}, **({"instructions": line} if line else {})}

    def _list(self, params: Message) -> Message:
        if params.get("cursor") is not None:
            raise ProtocolError(_INVALID_PARAMS, "the list has one page, so no cursor is valid")
        return {"tools": self._toolbox.definitions}

    def _call(self, id_: object, params: Message, is_stateless: bool) -> Message | None:
        name, names = params.get("name"), [tool["name"] for tool in self._toolbox.definitions]
        if not isinstance(name, str) or name not in names:
            reason = f"there is no tool {describe(name)}; use {', '.join(names)}"
            raise ProtocolError(_INVALID_PARAMS, reason)
        token = _identifier(_object(params, "_meta"), "progressToken")
        on_progress = None if token is None else partial(self._send_progress, token)
        try:
            answer = self._toolbox.call(name, _object(params, "arguments"), on_progress)
        except RouterError as error:
            return _tool_result(error, is_stateless)
        if not isinstance(answer, Future):
            return _tool_result(answer, is_stateless)
        self.running[id_] = answer
        answer.add_done_callback(partial(self._send_result, id_, is_stateless))
        return None

    def _send_progress(self, token: object, progress: Message) -> None:
        params = progress | {"progressToken": token}
        self.send({"jsonrpc": "2.0", "method": "notifications/progress", "params": params})

    def _send_result(self, id_: object, is_stateless: bool, done: Future[ToolResult]) -> None:
        def result() -> Message:
            error = done.exception()
            answer = error if isinstance(error, RouterError) else done.result()
            return _tool_result(answer, is_stateless)

        self.running.pop(id_, None)
        if not done.cancelled():
            self.send(_response(id_, result))


def _tool_result(answer: ToolResult | RouterError, is_stateless: bool) -> Message:
    if isinstance(answer, dict):
        result = {key: value for key, value in answer.items() if key != "resultType"}
    else:
        # Strict JSON parsers refuse a lone surrogate, and with it the whole reply.
        text = str(answer).encode(errors="backslashreplace").decode()
        is_error = isinstance(answer, RouterError)
        result = {"content": [{"type": "text", "text": text}], "isError": is_error}
    # The earlier revisions allow only an object there.
    if not is_stateless and not isinstance(result.get("structuredContent", {}), dict):
        del result["structuredContent"]
    return _stamped(result) if is_stateless else result


def _stamped(result: Message) -> Message:
    meta = (result.get("_meta") or {}) | {_SERVER_KEY: _SERVER}
    return result | {"resultType": "complete", "_meta": meta}


def _identifier(holder: Message, key: str) -> object:
    return holder[key] if type(holder.get(key)) in (str, int) else None


def _object(holder: Message, key: str) -> Message:
    value = holder.get(key)
    if value is not None and not isinstance(value, dict):
        raise ProtocolError(_INVALID_PARAMS, f"{key} must be an object, not {describe(value)}")
    return value or {}


def _check_revision(meta: Message) -> None:
    asked = meta.get(_VERSION_KEY)
    if isinstance(asked, str) and asked != STATELESS_REVISION:
        reason = f"only {STATELESS_REVISION} is served statelessly; earlier ones need initialize"
        data = {"supported": _REVISIONS, "requested": asked}
        raise ProtocolError(_UNSUPPORTED_REVISION, reason, data)
    if not isinstance(asked, str) or not isinstance(meta.get(_CAPABILITIES_KEY), dict):
        reason = f"send initialize first, or put {_VERSION_KEY} and {_CAPABILITIES_KEY} in _meta"
        raise ProtocolError(_INVALID_PARAMS, reason)
