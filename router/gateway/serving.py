"""The gateway's two ways in: serving a host, and listing the live tools once."""

import logging
import signal
from collections.abc import Callable, Iterable
from typing import Any

import anyio
from mcp import MCPError, types
from mcp.server import ServerRequestContext, lowlevel
from mcp.server.stdio import stdio_server

from router import __version__
from router.agent.servers import Server
from router.basics.errors import RouterError, describe
from router.catalog.entry import Entry
from router.gateway.pool import Permission, Pool, open_pool
from router.gateway.tools import GatewayTools, text_result


def serve(
    servers: Iterable[Server], file: str | None, tools_over: Callable[[Pool], GatewayTools]
) -> None:
    """Answer a host until the input closes. Tool lists are saved under `file`, if there is one."""

    async def main() -> None:
        async with open_pool(servers, file) as pool, stdio_server() as (source, sink):
            server = _server(tools_over(pool))
            await server.run(source, sink, server.create_initialization_options())

    _silence_the_client()
    # Python's own handler would wait for the thread that reads the input.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    anyio.run(main)


def live_tools(servers: Iterable[Server], permission: Permission) -> tuple[list[Entry], list[str]]:
    """Every server's tools as they are now, and why any are missing."""

    async def main() -> tuple[list[Entry], list[str]]:
        async with open_pool(servers, None) as pool:
            await pool.finish_listing()
            found = pool.entries(permission), list(pool.warnings())
        return found

    _silence_the_client()
    return anyio.run(main)


def _server(tools: GatewayTools) -> lowlevel.Server[Any]:
    listed = {tool["name"]: types.Tool.model_validate(tool) for tool in tools.definitions}

    async def list_tools(context: object, params: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=list(listed.values()))

    async def call_tool(
        context: ServerRequestContext[Any], params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        if params.name not in listed:
            reason = f"there is no tool {describe(params.name)}; use {', '.join(listed)}"
            raise MCPError(types.INVALID_PARAMS, reason)
        wants_progress = "progress_token" in (context.meta or {})
        on_progress = context.session.report_progress if wants_progress else None
        try:
            return await tools.answer(params.name, params.arguments or {}, on_progress)
        except RouterError as error:
            return text_result(str(error), is_error=True)

    return lowlevel.Server(
        "knowledge-router",
        version=__version__,
        instructions=tools.instructions or None,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )


def _silence_the_client() -> None:
    """The SDK logs whatever a server gets wrong, secrets included. Only our own faults show."""
    logging.getLogger().addHandler(logging.NullHandler())
    logging.getLogger("mcp.server").addHandler(logging.StreamHandler())
