"""The streams to one server, over stdio or streamable HTTP."""

import asyncio
import os
import socket
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Any, TextIO

import httpx2
from mcp import StdioServerParameters, stdio_client
from mcp.client.streamable_http import streamable_http_client

from router.agent.servers import ServerConfig

_LIFELINE = (sys.executable, "-I", "-S", os.path.join(os.path.dirname(__file__), "lifeline.py"))
_STDERR_BYTES = 64 * 1024
_CONNECT_SECONDS, _GOODBYE_SECONDS = 30, 2


class Transport:
    """`stderr` and `http_status` are the last that the server gave, to explain a failure."""

    def __init__(self, server: ServerConfig) -> None:
        self._server = server
        self.stderr = b""
        self.http_status = 0

    @asynccontextmanager
    async def streams(self) -> AsyncIterator[tuple[Any, Any]]:
        server = self._server
        if server.url:
            async with (
                httpx2.AsyncClient(
                    headers=dict(server.headers),
                    timeout=httpx2.Timeout(_CONNECT_SECONDS, read=None),
                    event_hooks={"response": [self._note_status]},
                ) as client,
                streamable_http_client(
                    server.url, http_client=client, max_sse_event_size=None
                ) as streams,
            ):
                try:
                    yield streams
                finally:
                    # A call may take any time, but ending the session must not.
                    client.timeout = httpx2.Timeout(_GOODBYE_SECONDS)
            return
        # On Windows the SDK puts the server in a job object, which ends with this process.
        is_posix = os.name == "posix"
        command, *words = (*_LIFELINE, *server.command) if is_posix else server.command
        launch = StdioServerParameters(
            command=command, args=words, env=dict(server.env), cwd=server.cwd
        )
        with self._lifeline() if is_posix else open(os.devnull, "w") as stderr:
            async with stdio_client(launch, stderr) as streams:
                yield streams

    async def _note_status(self, response: httpx2.Response) -> None:
        if response.request.method == "POST":
            self.http_status = response.status_code

    @contextmanager
    def _lifeline(self) -> Iterator[TextIO]:
        """The server's standard error. It is not passed on, since hosts write ours to a log."""
        ours, theirs = socket.socketpair()

        def drain() -> None:
            self.stderr = (self.stderr + ours.recv(_STDERR_BYTES))[-_STDERR_BYTES:]

        loop = asyncio.get_running_loop()
        with ours, theirs, theirs.makefile("w") as file:
            loop.add_reader(ours, drain)
            try:
                yield file
            finally:
                loop.remove_reader(ours)
