"""One server behind the gateway: started when needed, and again after it has failed."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

import anyio
from anyio.abc import TaskGroup
from mcp import ClientSession, MCPError, types
from mcp.client.subscriptions import listen
from mcp.shared.exceptions import ConnectionClosedError, RequestTimeoutError, SessionNotFoundError
from mcp.shared.jsonrpc_dispatcher import JSONRPCDispatcher
from pydantic import ValidationError

from router import __version__
from router.agent.protocol import Message, OnProgress, ProtocolError
from router.agent.server_state import ServerState
from router.agent.servers import ServerConfig
from router.basics.errors import RouterError
from router.gateway.transports import Transport
from router.text.display import one_line

START_SECONDS = 30
LIST_SECONDS = 10
_SAVED_SECONDS = 24 * 3600
_DETAIL_WIDTH = 400
_CLIENT = types.Implementation(name="knowledge-router", version=__version__)
_TOOL_FIELDS = {"title", "description", "input_schema", "output_schema", "annotations"}
_NEEDS_LOGIN = (
    "wants a login (HTTP 401); give it a valid token in 'headers' or, if it logs in through a "
    "browser, take it out of the servers file and leave it with the host"
)


class ServerFailure(RouterError):
    """A server gave no answer."""


class _Connection(JSONRPCDispatcher[Any]):
    """It tells when the server has gone, so that no call is sent to one known to be dead."""

    def __init__(self, streams: tuple[Any, Any], on_close: Callable[[], None]) -> None:
        super().__init__(*streams)
        self._on_close = on_close

    async def run(self, *arguments: Any, **options: Any) -> None:
        try:
            await super().run(*arguments, **options)
        finally:
            self._on_close()


class Upstream:
    """`file` is the servers file under which its state is saved, or None to save nothing."""

    def __init__(self, server: ServerConfig, file: str | None, tasks: TaskGroup) -> None:
        self.server = server
        self.state = ServerState.of(server, file)
        self._file, self._tasks = file, tasks
        self._session: ClientSession | None = None
        self._transport = Transport(server)
        self._lock = anyio.Lock(fast_acquire=True)
        # Of its latest life: it has answered or failed to; it is to stop; its process has gone.
        self._started, self._closing, self._ended = (anyio.Event() for _ in range(3))
        self._ended.set()
        self._is_stale = False
        self._calls = 0

    @property
    def is_running(self) -> bool:
        return self._session is not None

    @property
    def has_recent_list(self) -> bool:
        return time.time() - self.state.listed_at < _SAVED_SECONDS

    async def ready(self, relist: bool = False) -> ClientSession:
        """A session, with `state.tools` as the server has them now."""
        async with self._lock:
            if self._session and (relist or self._is_stale):
                await self._list_or_stop(self._session)
            if not self._session and not self.server.fault:
                if self._ended.is_set() or self._closing.is_set():
                    await self._ended.wait()
                    self._started, self._closing, self._ended = (anyio.Event() for _ in range(3))
                    self._tasks.start_soon(self._run)
                await self._started.wait()
            if not self._session:
                raise self._failure(self.server.fault or self.state.failure)
            return self._session

    async def call(
        self,
        session: ClientSession,
        tool: str,
        arguments: dict[str, Any],
        on_progress: OnProgress | None,
    ) -> Message:
        """Sent once, whatever happens. Only an error is altered, and only to hide a secret."""

        async def report(progress: float, total: float | None, message: str | None) -> None:
            step = {"progress": progress, "total": total, "message": message}
            if on_progress:
                on_progress({key: value for key, value in step.items() if value is not None})

        self._calls += 1
        ended, seconds = self._ended, self.server.call_seconds
        try:
            result = await session.call_tool(
                tool, arguments, seconds, report if on_progress else None, allow_input_required=True
            )
        except anyio.get_cancelled_exc_class():
            # It may be stuck, which listing its tools before the next call will show.
            self._is_stale = True
            raise
        except RequestTimeoutError:
            self._is_stale = True
            self._record(failure=f"did not answer a call within {seconds:g} s")
            raise self._failure(f"{self.state.failure}; the call may have run") from None
        except MCPError as error:
            is_lost = isinstance(error, (ConnectionClosedError, SessionNotFoundError))
            if not is_lost and self._transport.http_status != 401:
                raise ProtocolError(**self.server.redacted(error.error.model_dump())) from None
            if session is self._session:
                self._stop()
            await ended.wait()
            advice = "The call may have run, and was not repeated; the next one starts it again."
            raise self._failure(f"{self.state.failure}. {advice}") from None
        except ValidationError:
            raise self._failure("gave a result that is not valid MCP") from None
        finally:
            self._calls -= 1
        if not isinstance(result, types.CallToolResult):
            raise self._failure("asks the user for input; leave such a server with the host")
        data = result.model_dump(by_alias=True, exclude_unset=True)
        return dict(self.server.redacted(data)) if result.is_error else data

    async def _run(self) -> None:
        """One life of the server. Its failure ends here, and so costs no other."""
        self._record(failure="had not finished starting", is_noisy=False)
        self._transport = Transport(self.server)
        cause: BaseException | None = None
        try:
            async with self._transport.streams() as streams, self._client(streams) as session:
                with anyio.fail_after(START_SECONDS):
                    await _greet(session)
                    await self._list(session)
                async with anyio.create_task_group() as listening:
                    listening.start_soon(self._listen, session)
                    if not self._closing.is_set():
                        self._session = session
                        self._started.set()
                    await self._closing.wait()
                    listening.cancel_scope.cancel()
        except Exception as error:
            cause = error
        self._stop()
        self._record(failure=self._explained(cause))
        self._started.set()
        self._ended.set()

    def _client(self, streams: tuple[Any, Any]) -> ClientSession:
        return ClientSession(
            dispatcher=_Connection(streams, self._stop),
            message_handler=self._on_message,
            client_info=_CLIENT,
            validate_tool_results=False,
        )

    def _stop(self) -> None:
        self._session = None
        self._closing.set()

    async def _on_message(self, message: object) -> None:
        if isinstance(message, types.ToolListChangedNotification):
            self._is_stale = True
        elif isinstance(message, Exception):
            self._record(is_noisy=True)

    async def _listen(self, session: ClientSession) -> None:
        """In the stateless revision, a server tells of changes only those who ask."""
        with suppress(Exception):
            async with listen(session, tools_list_changed=True) as changes:
                async for _ in changes:
                    self._is_stale = True

    async def _list_or_stop(self, session: ClientSession) -> None:
        try:
            with anyio.fail_after(LIST_SECONDS):
                await self._list(session)
        except (TimeoutError, MCPError, ValidationError):
            if self._calls:
                raise self._failure("is busy with another call, and does not answer") from None
            self._stop()

    async def _list(self, session: ClientSession) -> None:
        self._is_stale = False
        tools: dict[str, dict[str, Any]] = {}
        capabilities = session.server_capabilities
        cursor, has_more = None, not capabilities or capabilities.tools is not None
        try:
            while has_more:
                page = await session.list_tools(params=types.PaginatedRequestParams(cursor=cursor))
                for tool in page.tools:
                    data = tool.model_dump(by_alias=True, exclude_none=True, include=_TOOL_FIELDS)
                    tools[tool.name] = {"name": tool.name, **self.server.redacted(data)}
                has_more, cursor = page.next_cursor not in (None, cursor), page.next_cursor
        except BaseException:
            self._is_stale = True
            raise
        is_same = tools == self.state.tools and self.has_recent_list
        self._record(failure="", **({} if is_same else {"tools": tools, "listed_at": time.time()}))

    def _record(self, **changes: Any) -> None:
        if (state := replace(self.state, **changes)) != self.state:
            self.state = state
            if self._file:
                state.save(self._file, self.server.name)

    def _explained(self, cause: BaseException | None) -> str:
        while inner := getattr(cause, "exceptions", None):
            cause = inner[0]
        if self._transport.http_status == 401:
            return _NEEDS_LOGIN
        if self._transport.http_status >= 400:
            return f"answered with HTTP {self._transport.http_status}"
        if isinstance(cause, TimeoutError):
            return f"did not start within {START_SECONDS} s"
        if isinstance(cause, ValidationError):
            # Its text quotes values cut short, in which a secret would not be recognised.
            return f"sent a {cause.title} that is not valid MCP"
        is_plain = cause is None or isinstance(cause, ConnectionClosedError)
        detail = self._transport.stderr.decode(errors="replace") if is_plain else str(cause)
        detail = one_line(self.server.redacted(detail))[-_DETAIL_WIDTH:]
        return ("stopped" if is_plain else "failed") + (f" ({detail})" if detail else "")

    def _failure(self, text: str) -> ServerFailure:
        return ServerFailure(f"The server {self.server.name} {text}")


async def _greet(session: ClientSession) -> None:
    """The handshake comes first, since some older servers exit at any other opening message."""
    try:
        await session.initialize()
    except MCPError as refusal:
        try:
            await session.discover()
        except MCPError:
            raise refusal from None
