"""Each real agent finds and calls a tool of a real published server, through the gateway."""

import sys

import pytest

from tests.hosts.agents import write

pytestmark = pytest.mark.skipif(sys.version_info < (3, 11), reason="the SDK needs Python 3.11")

TIME = {
    "command": sys.executable,
    "args": ["-m", "mcp_server_time", "--local-timezone=UTC"],
    # It starts only if the host passes this on.
    "env": {"TOKEN": "${TIME_TOKEN}"},
}
ZONES = {"source_timezone": "Asia/Tokyo", "time": "09:00", "target_timezone": "UTC"}


def set_up(agent):
    agent.environment["TIME_TOKEN"] = "made-up-token"
    agent.set_up("--servers", write(agent.folder / "servers.json", {"mcpServers": {"time": TIME}}))
    return [
        agent.mcp_call(
            "call_read_only", slug="time/get_current_time", arguments={"timezone": "UTC"}
        ),
        agent.mcp_call("find", problem="convert a time between timezones"),
        agent.mcp_call("call_read_only", slug="time/convert_time", arguments=ZONES),
    ]


def test_a_published_servers_tool_is_found_and_called(agent):
    first, _, found, called = agent.ask("hello", *set_up(agent)).texts
    assert "source_timezone" not in first
    assert "- time/convert_time (tool)" in found
    assert "T00:00:00+00:00" not in found
    assert "T00:00:00+00:00" in called
    assert "time: 2 tools" in agent.router("status")


def test_a_tool_that_the_host_denies_stays_denied(start):
    claude = start("claude")
    rules = {"permissions": {"deny": ["mcp__time__convert_time"]}}
    write(claude.home / ".claude/settings.json", rules)
    text = claude.ask("hello", *set_up(claude)).text
    assert "- time/get_current_time (tool)" in text
    assert "- time/convert_time" not in text
    assert "do not allow 'time/convert_time'" in text
