"""What the gateway's tools do: search files and servers as one catalog, and forward calls."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from operator import is_
from typing import Any

import anyio

from router.agent.discovery import NothingInstalled
from router.agent.protocol import OnProgress, ToolResult
from router.agent.toolbox import CatalogTools
from router.api.router import Router
from router.basics.errors import CatalogError, ItemNotFoundError, RouteError, describe, did_you_mean
from router.catalog.entry import Entry
from router.gateway.definitions import DEFINITIONS
from router.gateway.pool import Permission, Pool
from router.render.cards import Card, as_text
from router.text.display import one_line

# Failing to encode one would end the connection, and every other call on it.
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


class Answers(CatalogTools):
    """`permissions` reads the host's settings anew, so a new rule holds from the next call.

    `empty` stands in when the files give no router. The rest is as for `CatalogTools`.
    """

    definitions = DEFINITIONS

    def __init__(
        self,
        pool: Pool,
        permissions: Callable[[], Permission],
        empty: Router,
        router_for: Callable[[Sequence[str]], Router],
        *options: Any,
    ) -> None:
        super().__init__(self._joined_router, *options)
        self._pool, self._permissions, self._files_router = pool, permissions, router_for
        self._empty = empty
        # What follows belongs to the search that holds the lock.
        self._one_search = anyio.Lock()
        self._warnings: list[str] = []
        self._permission: Permission = lambda server, tool: "deny"
        self._tools: list[Entry] = []
        self._joined: tuple[list[object], Router] | None = None

    async def answer(
        self, name: str, arguments: Mapping[str, Any], on_progress: OnProgress | None
    ) -> ToolResult:
        if name.startswith("call"):
            return await self._forward(name, self.checked(name, arguments), on_progress)
        await self._pool.refresh()
        async with self._one_search:
            warnings = self._warnings = list(self._pool.warnings())
            try:
                self._permission = self._permissions()
                self._tools = self._pool.entries(self._permission)
            except CatalogError as error:
                self._tools = []
                warnings.append(f"no server's tools are offered until this is fixed: {error}")
            # Indexing may take seconds, and calls in progress go on meanwhile.
            text = await anyio.to_thread.run_sync(self.call, name, arguments)
        lines = [as_text(f"Warning: {one_line(line)}") for line in warnings if name == "find"]
        return "\n".join([text, *lines])

    async def _forward(
        self, name: str, given: dict[str, Any], on_progress: OnProgress | None
    ) -> ToolResult:
        slug, arguments = given["slug"], given.get("arguments", {})
        if not isinstance(arguments, dict):
            raise RouteError(f"arguments must be an object, not {describe(arguments)}")
        if _HALF_CHARACTER.search(json.dumps(arguments, ensure_ascii=False)):
            raise RouteError("arguments hold half of a surrogate pair, which cannot be sent")
        permission = self._permissions()
        upstream, tool = self._pool.locate(slug, permission)
        # The live list decides, since the saved one may be out of date.
        session = await upstream.ready(relist=tool not in upstream.state.tools)
        if tool not in upstream.state.tools:
            hint = did_you_mean(slug, (entry.slug for entry in self._pool.entries(permission)))
            raise ItemNotFoundError(f"there is no tool {describe(slug)}; call find.{hint}")
        if name == "call_read_only":
            if not _is_read_only(upstream.state.tools[tool]):
                raise RouteError(f"{slug} is not marked read-only by its server; use call")
            if permission(upstream.server.name, tool) == "ask":
                raise RouteError(f"the user wants to be asked before {slug} runs; use call")
        self.record(lambda log: log.use(slug, "called"))
        return await upstream.call(session, tool, arguments, on_progress)

    def _joined_router(self, paths: Sequence[str]) -> Router:
        files = self._empty
        try:
            with suppress(NothingInstalled):
                files = self._files_router(paths)
        except CatalogError as error:
            self._warnings.append(str(error))
        parts: list[object] = [files, *self._tools]
        before = self._joined[0] if self._joined else []
        if not self._joined or len(before) != len(parts) or not all(map(is_, before, parts)):
            self._joined = parts, files.edited(add=self._tools)
        return self._joined[1]

    def card_text(self, card: Card, entry: Entry) -> str:
        if not any(entry is tool for tool in self._tools):
            return super().card_text(card, entry)
        must_ask = self._permission(entry.namespace, entry.invoke) == "ask"
        way = "call_read_only" if _is_read_only(entry.payload) and not must_ask else "call"
        return f"{super().card_text(card._replace(name=entry.slug), entry)}\n  run with: {way}"


def _is_read_only(tool: Mapping[str, Any]) -> bool:
    return tool.get("annotations", {}).get("readOnlyHint") is True
