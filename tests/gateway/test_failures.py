"""Servers that are slow, dead or stubborn, and the lives of their processes."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import anyio
import pytest

from router.agent.server_state import status_lines
from tests.agent.support import names_in, write
from tests.gateway.support import (
    gateway,
    in_event_loop,
    is_alive,
    journal,
    plain,
    servers_file,
    until,
)
from tests.support import ROOT


@in_event_loop
async def test_a_bad_server_costs_only_itself(project):
    broken = write(project / "dead.broken", "")
    servers = plain("slow", "slow") | plain("dead") | plain("noisy", "noisy") | plain("jira")
    servers |= {"absent": {"command": "./no-such-program"}, "unset": {"command": "${UNSET_NAME}"}}
    async with gateway(servers) as ours:
        while len(names_in(found := await ours.say("find", problem="search tickets"))) < 4:
            await anyio.sleep(0.1)
        assert set(names_in(found)[:2]) == {"jira/search", "noisy/search"}
        assert "Warning: the server slow had not finished starting" in found
        assert (await ours.call("noisy/search")).startswith("noisy search")
        assert await ours.call("dead/search") == "error: The server dead stopped (bad token none)"
        assert "cannot run ./no-such-program" in await ours.call("absent/search")
        assert status_lines("servers.json") == [
            "slow: had not finished starting",
            "dead: stopped (bad token none)",
            "noisy: 12 tools; writes lines that are not MCP on its output",
            "jira: 12 tools",
            "absent: stopped (cannot run ./no-such-program: No such file or directory)",
            "unset: cannot be started: the variable 'UNSET_NAME' is not set",
        ]
        broken.unlink()
        assert (await ours.call("dead/search")).startswith("dead search")


@in_event_loop
async def test_a_server_that_never_starts_is_given_up():
    async with gateway(plain("slow", "slow"), limits="START_SECONDS=1") as ours:
        assert "did not start within 1 s" in await ours.call("slow/search")
        await until(lambda: not any(map(is_alive, journal("slow", "start"))))


@in_event_loop
async def test_a_crash_is_told_never_repeated_and_recovered_from():
    # Its child holds its output open.
    async with gateway(plain("jira", "parent")) as ours:
        said = await ours.call("jira/crash")
        assert said.startswith("error: The server jira stopped (out of memory with none).")
        assert "stopped" in status_lines("servers.json")[0]
        assert (await ours.call("jira/search")).startswith("jira search")

        os.kill(int(journal("jira", "start")[1]), signal.SIGKILL)
        await until(lambda: "stopped" in status_lines("servers.json")[0])
        assert (await ours.call("jira/search")).startswith("jira search")
        assert journal("jira", "call") == ["crash", "search", "search"]


@in_event_loop
async def test_a_frozen_server_is_replaced_at_the_next_call():
    servers = plain("jira") | plain("timed", timeout=1000)
    async with gateway(servers, limits="LIST_SECONDS=1") as ours:
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(ours.call, "jira/freeze")
            await until(lambda: journal("jira", "call"))
            assert "did not answer a call within 1 s" in await ours.call("timed/hang")
            assert "did not answer" in status_lines("servers.json")[1]
            assert names_in(await ours.find("search the tickets"))
            tasks.cancel_scope.cancel()
        while "is busy" in (said := await ours.call("jira/search")):
            await anyio.sleep(0.1)
        assert said.startswith("jira search")
        assert journal("jira", "call") == ["freeze", "search"]
        assert not is_alive(journal("jira", "start")[0])


@in_event_loop
async def test_with_a_saved_list_a_server_starts_only_when_called():
    servers = plain("jira") | plain("linear")
    async with gateway(servers) as ours:
        await ours.find("tickets")
    async with gateway(servers | plain("linear", env={"TEAM": "b"})) as ours:
        assert "jira/search" in names_in(await ours.find("search the tickets"))
        assert [len(journal(name, "start")) for name in servers] == [1, 2]
        async with anyio.create_task_group() as tasks:
            for _ in range(3):
                tasks.start_soon(ours.call, "jira/search")
        assert (len(journal("jira", "start")), len(journal("jira", "call"))) == (2, 3)


@pytest.mark.parametrize("number", [None, signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
@in_event_loop
async def test_no_child_outlives_the_gateway(number):
    servers = plain("jira", "stubborn", "parent") | plain("slow", "slow") | plain("kind", "parent")
    async with gateway(servers) as ours:
        for name in ("jira", "kind"):
            await ours.call(f"{name}/search")
        await until(lambda: journal("slow"))
        pids = [pid for n in servers for pid in (*journal(n, "start"), *journal(n, "child"))]
        assert sum(map(is_alive, pids)) == 5
        if number:
            os.kill(int(Path("gateway").read_text()), number)
            await until(lambda: not any(map(is_alive, pids)))
    await until(lambda: not any(map(is_alive, pids)))


def test_the_host_is_greeted_before_the_sdk_has_loaded():
    # Its import is held up until the input has been answered.
    program = """
import io, sys, threading
from router.cli import main
answered = threading.Event()
class Input(io.BytesIO):
    def readline(self, size):
        return super().readline(size) or answered.set() or b""
sys.addaudithook(lambda event, about: event == "import" and about[0] == "mcp" and answered.wait())
sys.stdin = io.TextIOWrapper(Input(sys.stdin.buffer.read()))
sys.exit(main())
"""
    hello = {"jsonrpc": "2.0", "id": 1, "method": "initialize"}
    done = subprocess.run(
        [sys.executable, "-c", program, "mcp", "--servers", servers_file(plain("jira"))],
        input=json.dumps(hello) + "\n" + json.dumps(hello | {"method": "tools/list"}),
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
        timeout=120,
        check=True,
    )
    greeted, listed = (json.loads(line)["result"] for line in done.stdout.splitlines())
    assert "the tools of jira" in greeted["instructions"]
    assert len(listed["tools"]) == 5
