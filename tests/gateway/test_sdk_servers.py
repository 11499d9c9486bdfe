"""In front of the official SDK's servers, over stdio and loopback HTTP, and a published one."""

import json
import socket
import subprocess
import sys

import anyio
import pytest

from tests.agent.support import names_in
from tests.gateway.support import HERE, gateway, in_event_loop, journal, plain, until

SCRIPT = [str(HERE / "sdk_server.py"), "wiki"]


class HttpServer:
    """The port stays ours between its lives."""

    def __init__(self, listener):
        self._listener, self.processes = listener, []
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}/mcp"

    def start(self, *options):
        number = self._listener.fileno()
        command = [sys.executable, *SCRIPT, str(number), *options]
        self.processes.append(subprocess.Popen(command, pass_fds=[number]))

    def stop(self):
        for process in self.processes:
            process.kill()
            process.wait()


@pytest.fixture
def http():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield (server := HttpServer(listener))
        server.stop()


@pytest.mark.parametrize("way", ["stdio", "http", "stateless http"])
@in_event_loop
async def test_a_whole_life(http, way):
    options = way.split()[:-1]
    wiki = {"type": "http", "url": http.url, "headers": {"Authorization": "Bearer ${WIKI_TOKEN}"}}
    if way == "stdio":
        wiki = {"command": sys.executable, "args": SCRIPT}
    else:
        http.start(*options)
    async with gateway({"wiki": wiki} | plain("jira"), WIKI_TOKEN="wiki-s3cret") as ours:
        assert names_in(await ours.find("search the wiki"))[0] == "wiki/search"
        asked = {"slug": "wiki/search", "arguments": {"query": "ab", "copies": 600_000}}
        result = await ours.client.call_tool("call_read_only", asked)
        assert result.structured_content == {"found": "ab" * 600_000}

        with anyio.CancelScope() as waiting:

            async def give_up(*step):
                assert step == (1, 2, "half")
                waiting.cancel()

            await ours.client.call_tool("call", {"slug": "wiki/hang"}, progress_callback=give_up)
        await until(lambda: journal("wiki", "cancelled"))

        await ours.client.call_tool("call", {"slug": "wiki/evolve"})
        while "wiki/translate" not in await ours.find("translate a page"):
            await anyio.sleep(0.1)
        assert "use call" in await ours.call("wiki/search", "call_read_only", query="a")

        assert "was not repeated" in await ours.call("wiki/crash")
        assert (await ours.call("jira/search")).startswith("jira search")
        if way != "stdio":
            http.start(*options)
        assert json.loads(await ours.call("wiki/search", query="a")) == {"found": "a"}
        assert journal("wiki", "call") == ["crash"]


@in_event_loop
async def test_a_server_that_wants_a_login_is_to_be_left_with_the_host(http):
    http.start()
    expired = {"url": http.url, "headers": {"Authorization": "Bearer old-s3cret"}}
    async with gateway({"wiki": {"url": http.url}, "expired": expired}) as ours:
        for name in ("wiki", "expired"):
            said = await ours.call(f"{name}/search")
            assert "leave it with the host" in said
            assert "s3cret" not in said


@in_event_loop
async def test_the_published_time_server():
    time = {"command": sys.executable, "args": ["-m", "mcp_server_time", "--local-timezone=UTC"]}
    async with gateway({"time": time}) as ours:
        slug = names_in(await ours.find("convert 09:00 in Tokyo to another timezone"))[0]
        zones = {"source_timezone": "Asia/Tokyo", "target_timezone": "UTC"}
        assert "T00:00:00+00:00" in await ours.call(slug, "call_read_only", time="09:00", **zones)
