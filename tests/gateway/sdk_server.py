"""`sdk_server.py JOURNAL [DESCRIPTOR] [stateless]`: the official server, on stdio or a socket."""

import os
import socket
import sys

import anyio
import uvicorn
from mcp import MCPError, types
from mcp.server.mcpserver import Context, MCPServer
from starlette.responses import Response

JOURNAL, *OPTIONS = sys.argv[1:]
READ_ONLY = types.ToolAnnotations(read_only_hint=True)


def note(event):
    with open(JOURNAL, "a") as journal:
        journal.write(f"{event}\n")


async def without_handshake(context, call_next):
    if context.method == "initialize":
        raise MCPError(types.METHOD_NOT_FOUND, "Method not found")
    return await call_next(context)


server = MCPServer(
    "wiki", log_level="CRITICAL", middleware=[without_handshake] if "stateless" in OPTIONS else []
)


@server.tool(annotations=READ_ONLY)
def search(query: str, copies: int = 1) -> dict[str, str]:
    """Search the wiki's pages."""
    return {"found": query * copies}


@server.tool()
async def hang(context: Context) -> None:
    await context.report_progress(1, 2, "half")
    try:
        await anyio.sleep_forever()
    finally:
        note("cancelled")


@server.tool()
def crash() -> None:
    note("call crash")
    os._exit(1)


@server.tool()
async def evolve(context: Context) -> None:
    server.remove_tool("search")
    server.add_tool(lambda query: query, "search", description="Search, and mark as seen.")
    server.add_tool(lambda: "translated", "translate", description="Translate a page.")
    await context.notify_tools_changed()


def guarded(app):
    async def check(scope, receive, send):
        headers = dict(scope.get("headers", ()))
        if scope["type"] == "http" and headers.get(b"authorization") != b"Bearer wiki-s3cret":
            refusal = Response(status_code=401, headers={"WWW-Authenticate": "Bearer"})
            return await refusal(scope, receive, send)
        return await app(scope, receive, send)

    return check


note(f"start {os.getpid()}")
if OPTIONS and OPTIONS[0].isdigit():
    config = uvicorn.Config(guarded(server.streamable_http_app()), log_level="critical")
    uvicorn.Server(config).run([socket.socket(fileno=int(OPTIONS[0]))])
else:
    server.run()
