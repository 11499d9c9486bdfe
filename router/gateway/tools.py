"""The five tools that the model sees in place of all the servers' own."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from operator import is_
from typing import Any

import anyio
from mcp import types
from mcp.shared.dispatcher import ProgressFnT

from router.agent.discovery import NothingInstalled
from router.agent.toolbox import SLUG, CatalogTools, definition
from router.api.router import Router
from router.basics.errors import CatalogError, ItemNotFoundError, RouteError, describe, did_you_mean
from router.catalog.entry import Entry
from router.gateway.pool import Permission, Pool
from router.render.cards import Card, as_text
from router.text.display import one_line

_ARGUMENTS = {"type": "object", "description": "The tool's own arguments, as its card shows them."}


class GatewayTools(CatalogTools):
    """`permissions` reads the host's settings anew, so a new rule holds from the next call.

    `empty` stands in when the files give no router. The rest is as for `CatalogTools`.
    """

    definitions = (
        *CatalogTools.definitions,
        definition(
            "call_read_only",
            "Run a tool that find gave, if it is read-only, as its card says.",
            {"slug": SLUG},
            arguments=_ARGUMENTS,
        )
        | {"annotations": {"readOnlyHint": True}},
        definition("call", "Run any tool that find gave.", {"slug": SLUG}, arguments=_ARGUMENTS)
        | {"annotations": {"readOnlyHint": False, "destructiveHint": True}},
    )

    def __init__(
        self,
        pool: Pool,
        permissions: Callable[[], Permission],
        empty: Router,
        router_for: Callable[[Sequence[str]], Router],
        *options: Any,
    ) -> None:
        super().__init__(self._joined_router, *options)
        if names := ", ".join(pool.names):
            more = f"knowledge-router's find searches the tools of {names}, and its call runs them."
            self.instructions = f"{self.instructions} {more}".strip()
        self._pool, self._permissions, self._files_router = pool, permissions, router_for
        self._empty = empty
        # What follows belongs to the search that holds the lock.
        self._one_search = anyio.Lock()
        self._warnings: list[str] = []
        self._permission: Permission = lambda server, tool: "deny"
        self._tools: list[Entry] = []
        self._joined: tuple[list[object], Router] | None = None

    async def answer(
        self, name: str, arguments: Mapping[str, Any], on_progress: ProgressFnT | None
    ) -> types.CallToolResult:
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
        return text_result("\n".join([text, *lines]))

    async def _forward(
        self, name: str, given: dict[str, Any], on_progress: ProgressFnT | None
    ) -> types.CallToolResult:
        slug, arguments = given["slug"], given.get("arguments", {})
        if not isinstance(arguments, dict):
            raise RouteError(f"arguments must be an object, not {describe(arguments)}")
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
        is_free = _is_read_only(entry.payload) and not self._permission(
            entry.namespace, entry.invoke
        )
        way = "call_read_only" if is_free else "call"
        return f"{super().card_text(card._replace(name=entry.slug), entry)}\n  run with: {way}"


def text_result(text: str, is_error: bool = False) -> types.CallToolResult:
    text = text.encode(errors="backslashreplace").decode()
    return types.CallToolResult(content=[types.TextContent(text=text)], is_error=is_error)


def _is_read_only(tool: Mapping[str, Any]) -> bool:
    return tool.get("annotations", {}).get("readOnlyHint") is True
