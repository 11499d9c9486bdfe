"""All the servers of one file, and the tools of theirs that the user's rules let through."""

import logging
import time
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from contextlib import asynccontextmanager, suppress
from typing import Any

import anyio
from anyio.abc import TaskGroup

from router.agent.servers import ServerConfig
from router.basics.errors import ItemNotFoundError, describe
from router.catalog.entry import Entry
from router.catalog.readers.tools import server_entries
from router.gateway.upstream import ServerFailure, Upstream

# What the host's settings say of a server's tool: "deny", "ask" or "".
Permission = Callable[[str, str], str]

# How long a search waits for the next server's list: when it has no tools yet, and otherwise.
_FIRST_PATIENCE, _PATIENCE = 10, 3
_TICK_SECONDS = 0.01
_NO_LOG = logging.NullHandler()


class Pool:
    """A server without a recent saved list starts at once; any other, when it is first called."""

    def __init__(self, servers: Iterable[ServerConfig], file: str | None, tasks: TaskGroup) -> None:
        self._tasks = tasks
        self._upstreams = [Upstream(server, file, tasks) for server in servers]
        self._listing: set[Upstream] = set()
        self._overdue: set[Upstream] = set()
        self._entries: dict[Upstream, tuple[object, dict[str, Entry], list[str]]] = {}
        self._ask_for_lists()

    async def refresh(self) -> None:
        """Bring the lists up to date. A server that has kept one search waiting keeps no other."""
        self._ask_for_lists()
        while awaited := self._listing - self._overdue:
            has_tools = any(upstream.state.tools for upstream in self._upstreams)
            deadline = time.monotonic() + (_PATIENCE if has_tools else _FIRST_PATIENCE)
            while awaited <= self._listing and time.monotonic() < deadline:
                await anyio.sleep(_TICK_SECONDS)
            self._overdue |= awaited if awaited <= self._listing else set()

    @property
    def is_listing(self) -> bool:
        return bool(self._listing)

    def entries(self, permission: Permission) -> list[Entry]:
        return [
            entry
            for upstream in self._upstreams
            for tool, entry in self._read(upstream)[0].items()
            if upstream.server.offers(tool) and permission(upstream.server.name, tool) != "deny"
        ]

    def warnings(self) -> Iterator[str]:
        """Why tools may be missing."""
        for upstream in self._upstreams:
            server, state = upstream.server, upstream.state
            if server.fault or not state.listed_at:
                yield f"the server {server.name} {server.fault or state.failure}"
            yield from (f"the server {server.name}: {line}" for line in self._read(upstream)[1])

    def locate(self, slug: str, permission: Permission) -> tuple[Upstream, str]:
        """The server and its own name for the tool. One that is ruled out starts nothing."""
        # A server's name may hold a slash too.
        for upstream in sorted(self._upstreams, key=lambda one: -len(one.server.name)):
            name = upstream.server.name
            if (tool := slug.removeprefix(f"{name}/")) != slug:
                if upstream.server.offers(tool) and permission(name, tool) != "deny":
                    return upstream, tool
                raise ItemNotFoundError(f"the user's settings do not allow {describe(slug)}")
        raise ItemNotFoundError(f"{describe(slug)} is not a server/tool that find gave; call find")

    def _ask_for_lists(self) -> None:
        for upstream in set(self._upstreams) - self._listing:
            if upstream.is_running or not upstream.has_recent_list:
                self._listing.add(upstream)
                self._tasks.start_soon(self._list, upstream)

    async def _list(self, upstream: Upstream) -> None:
        # The failure stays in its state.
        with suppress(ServerFailure):
            await upstream.ready(relist=True)
            self._overdue.discard(upstream)
        self._listing.discard(upstream)

    def _read(self, upstream: Upstream) -> tuple[dict[str, Entry], list[str]]:
        """Its entries by tool, and what could not be read. They are made once for each list."""
        tools: dict[str, Any] = upstream.state.tools
        if self._entries.get(upstream, [None])[0] is not tools:
            self._entries[upstream] = (tools, *server_entries(upstream.server.name, tools.values()))
        return self._entries[upstream][1:]


@asynccontextmanager
async def open_pool(servers: Iterable[ServerConfig], file: str | None) -> AsyncIterator[Pool]:
    """Every server that it started has ended by the time this exits."""
    # The SDK logs whatever a server gets wrong, secrets included.
    logging.getLogger().addHandler(_NO_LOG)
    async with anyio.create_task_group() as tasks:
        yield Pool(servers, file, tasks)
        tasks.cancel_scope.cancel()


def live_tools(
    servers: Iterable[ServerConfig], permission: Permission
) -> tuple[list[Entry], list[str]]:
    """Every server's tools as they are now, and why any are missing."""

    async def listed() -> tuple[list[Entry], list[str]]:
        async with open_pool(servers, None) as pool:
            while pool.is_listing:
                await anyio.sleep(_TICK_SECONDS)
            return pool.entries(permission), list(pool.warnings())

    return anyio.run(listed)
