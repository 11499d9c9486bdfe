"""The MCP server over a long day, and the gateway's tokens and time beside FastMCP's proxy."""

import json
import os
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from importlib.util import find_spec
from pathlib import Path
from statistics import median

from router.samples import sample_catalog
from router.stages.budget import TokenCosts
from tests.agent.support import HOST_VARIABLES, names_in, write, write_skill
from tests.benchmarks.timing import print_table
from tests.benchmarks.workload import grown, real_text
from tests.support import ROOT

if find_spec("mcp"):
    from contextlib import chdir

    import anyio
    from mcp import Client, StdioServerParameters, stdio_client

    from tests.gateway.support import plain, servers_file

CALLS, TIMED_CALLS, SKILLS = 5_000, 1_000, 1_000
_CALLS_BETWEEN_EDITS, _CALLS_BETWEEN_CRASHES, _BATCH = 10, 100, 20
_WIKI = {"command": sys.executable, "args": [str(ROOT / "tests/gateway/sdk_server.py"), "wiki"]}
# At its quickest: one session with the server, kept for all calls.
_PROXY = """
import anyio, json, sys
from fastmcp import Client
from fastmcp.client.transports import StdioTransport
from fastmcp.server import create_proxy

async def main():
    async with Client(StdioTransport(**json.loads(sys.argv[1])), mode="legacy") as client:
        await create_proxy(client).run_async(show_banner=False)

anyio.run(main)
"""


def run(data):
    if not find_spec("mcp") or sys.platform != "linux":
        print("Needs Linux, and Python 3.11 or later.")
        return
    data = data and data.resolve()
    for measure in (_tokens, _time_added, _catalog_all_day, _gateway_all_day):
        with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
            anyio.run(measure, data)


def _client(*words):
    """Of a Python program in a scratch home, which leaves its process's id in a file."""
    variables = {name: value for name, value in os.environ.items() if name not in HOST_VARIABLES}
    variables |= dict.fromkeys(("HOME", "XDG_CACHE_HOME"), os.path.abspath("home"))
    variables |= {"PYTHONPATH": str(ROOT), "FASTMCP_CHECK_FOR_UPDATES": "off"}
    variables["FASTMCP_LOG_LEVEL"] = "ERROR"
    words = ["-c", 'echo $$ > pid; exec "$@"', "sh", sys.executable, *words]
    launch = StdioServerParameters(command="sh", args=words, env=variables)
    return Client(stdio_client(launch), mode="legacy", validate_tool_results=False)


def _ours(*flags):
    return _client("-m", "router", "mcp", *flags)


async def _text(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result.content
    return result.content[0].text


def _held():
    process = Path("/proc", Path("pid").read_text().strip())
    pages = int((process / "statm").read_text().split()[1])
    return len(os.listdir(process / "fd")), pages * os.sysconf("SC_PAGE_SIZE") / 2**20


def _tool_list(data):
    if file := data and next(data.rglob("collections/mcp/*.json"), None):
        listed = json.loads(file.read_bytes())
        return listed.get("result", listed)["tools"]
    return [
        {"name": e["slug"], "description": e["description"], "inputSchema": {"type": "object"}}
        for e in sample_catalog("tools")["entries"]
    ]


async def _tokens(data):
    """By the router's own estimate, of the fields that hosts show to a model."""
    count, tools = TokenCosts().of_text, _tool_list(data)

    def listing(tools):
        shown = [[tool["name"], tool["description"], tool["inputSchema"]] for tool in tools]
        return count(json.dumps(shown, separators=(",", ":")))

    file = write(Path("tools.json").resolve(), json.dumps(tools))
    async with _ours("--servers", servers_file(plain("a", env={"TOOLS_FILE": str(file)}))) as ours:
        listed = [tool.model_dump(by_alias=True) for tool in (await ours.list_tools()).tools]
        always = listing(listed) + count(ours.instructions)
        found = [await _text(ours, "find", problem=tool["description"][:80]) for tool in tools]
        read = [await _text(ours, "read", slug=names_in(cards)[0]) for cards in found]
    heading = ("Tools", "Tokens without the gateway", "With it", "A find adds", "A read adds")
    added = (round(median(map(count, texts))) for texts in (found, read))
    print_table(heading, [(len(tools), listing(tools), always, *added)])


async def _time_added(data):
    query = {"query": "a"}
    ways = {
        "Direct": (_client(*_WIKI["args"]), "search", query),
        "Gateway": (
            _ours("--servers", servers_file({"wiki": _WIKI})),
            *("call_read_only", {"slug": "wiki/search", "arguments": query}),
        ),
        "FastMCP's proxy": (_client("-c", _PROXY, json.dumps(_WIKI)), "search", query),
    }
    times = {name: [] for name in ways}
    async with AsyncExitStack() as stack:
        for client, _, _ in ways.values():
            await stack.enter_async_context(client)
        for _ in range(TIMED_CALLS // _BATCH):
            for name, (client, tool, arguments) in ways.items():
                for _ in range(_BATCH):
                    began = time.perf_counter()
                    assert "found" in await _text(client, tool, **arguments)
                    times[name].append((time.perf_counter() - began) * 1000)
    direct, _, theirs = medians = [median(taken) for taken in times.values()]
    print_table(
        ("A call", "Median ms", "Added ms", "÷ FastMCP's"),
        [
            (name, taken, taken - direct, (taken - direct) / (theirs - direct))
            for name, taken in zip(ways, medians, strict=True)
        ],
    )


async def _all_day(title, step):
    rows = []
    for number in range(1, CALLS + 1):
        await step(number)
        if number % (CALLS // 5) == 0:
            rows.append((number, *_held()))
    print_table((title, "Descriptors", "MB"), rows)


async def _catalog_all_day(data):
    entries, problems = real_text(data)
    # New words would go on filling the bounded word caches, and look like a leak.
    problems = problems[: CALLS // 5]
    for number, entry in enumerate(grown(entries, SKILLS)):
        write_skill(Path("skills"), f"skill-{number}", json.dumps(entry["description"]))

    async def step(number):
        if number % _CALLS_BETWEEN_EDITS == 0:
            write_skill(Path("skills"), "edited", f"Change DNS records in zone{number}.")
            assert f"zone{number}." in await _text(ours, "read", slug="edited")
        else:
            await _text(ours, "find", problem=problems[number % len(problems)])

    async with _ours("--catalog", "skills") as ours:
        await _all_day(f"Calls on {SKILLS:,} skills, an edit every {_CALLS_BETWEEN_EDITS}", step)


async def _gateway_all_day(data):
    async def step(number):
        turn = number % _CALLS_BETWEEN_CRASHES
        if turn == _CALLS_BETWEEN_CRASHES // 2:
            assert (await ours.call_tool("call", {"slug": "jira/crash"})).is_error
        elif turn % 10 == 1:
            write_skill(Path("skills"), "edited", f"Change DNS records in zone{number}.")
            await _text(ours, "find", problem="search the tickets")
        else:
            await _text(ours, "call", slug="jira/evolve" if turn == 2 else "jira/search")

    write_skill(Path("skills"), "edited", "Change DNS records.")
    async with _ours("--catalog", "skills", "--servers", servers_file(plain("jira"))) as ours:
        await _all_day(f"Gateway calls, a crash every {_CALLS_BETWEEN_CRASHES}", step)
