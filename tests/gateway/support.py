"""Servers to put behind the gateway, and the official client in front of it."""

import json
import os
import subprocess
import sys
import time
from contextlib import asynccontextmanager
from functools import wraps
from pathlib import Path

import anyio
from mcp import Client, StdioServerParameters, stdio_client

from tests.agent.support import write
from tests.support import ROOT

HERE = Path(__file__).parent
TOKEN = "tok-4f9a1c77e2"


def plain(name, *quirks, **keys):
    """An item of `mcpServers`. Its journal is the file of its name in the working folder."""
    words = [str(HERE / "plain_server.py"), os.path.abspath(name), *quirks]
    return {name: {"command": sys.executable, "args": words, **keys}}


def servers_file(servers):
    return str(write(Path("servers.json").resolve(), json.dumps({"mcpServers": servers})))


def journal(name, starting=""):
    lines = Path(name).read_text().splitlines() if Path(name).exists() else []
    return [line.removeprefix(starting).strip() for line in lines if line.startswith(starting)]


def is_alive(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True).stdout
    return state.strip()[:1] not in (b"", b"Z")


async def until(holds):
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline
        await anyio.sleep(0.05)


def in_event_loop(test):
    @wraps(test)
    def run(**fixtures):
        async def limited():
            with anyio.fail_after(120):
                await test(**fixtures)

        anyio.run(limited)

    return run


class Gateway:
    def __init__(self, client):
        self.client = client

    async def say(self, tool, **arguments):
        result = await self.client.call_tool(tool, arguments)
        return "error: " * result.is_error + result.content[0].text

    async def call(self, slug, tool="call", **arguments):
        return await self.say(tool, slug=slug, arguments=arguments)

    async def find(self, problem, starting=0):
        """Once all but `starting` servers have answered or failed, however busy the machine is."""
        while (text := await self.say("find", problem=problem)).count("not finished") > starting:
            await anyio.sleep(0.1)
        return text


@asynccontextmanager
async def gateway(servers, *flags, mode="auto", limits="", **variables):
    """`limits` sets constants of `upstream`. The process's id and errors are left in files."""
    program = (
        f"from router.gateway import upstream; vars(upstream).update({limits}); " * bool(limits)
        + "import os, sys; from router.cli import main; "
        + "print(os.getpid(), file=open('gateway', 'w')); sys.exit(main())"
    )
    launch = StdioServerParameters(
        command=sys.executable,
        args=["-c", program, "mcp", "--servers", servers_file(servers), *flags],
        env=os.environ | {"PYTHONPATH": str(ROOT)} | variables,
    )
    with open("stderr", "a") as errors:
        async with Client(stdio_client(launch, errors), mode=mode) as client:
            yield Gateway(client)
    assert Path("stderr").read_text() == ""
